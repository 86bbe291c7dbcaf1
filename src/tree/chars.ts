// V8 has a dozen layouts for strings, and pages come in most of them. Once `html.charCodeAt` has met five, the method
// is looked up again at each call, which costs more than the call. These name the method, and so skip the look-up.

export const codeAt = (text: string, at: number): number => String.prototype.charCodeAt.call(text, at);

export const indexIn = (text: string, wanted: string, from: number): number =>
  String.prototype.indexOf.call(text, wanted, from);
