import { isUtf8 } from 'node:buffer';
import { decodeBuffer, getEncoding } from 'encoding-sniffer';
import { Sniffer } from 'encoding-sniffer/sniffer';
import { PageError } from './page-error.ts';

export interface DecodeOptions {
  /** The Content-Type header, whose charset outranks the page's own. */
  contentType?: string;
  /** A charset that outranks both. */
  encoding?: string;
}

/** How far to look for a meta charset, by the standard. */
const SNIFFED_BYTES = 1024;
/** Many pages declare it later. Looking costs time, which only one that would otherwise be garbled is worth. */
const SNIFFED_LEGACY_BYTES = 32 * 1024;
const SAMPLE_LENGTH = 2048;
// oxlint-disable-next-line no-control-regex -- they are what marks a binary file
const CONTROLS = /[\0-\x08\x0e-\x1a\x1c-\x1f]/g;

/** Keeps the sniffer's optimised code alive across full garbage collections, as the parser's specimen does. */
decodePage.specimen = new Sniffer();

function isBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const tolerated = /^\s*</.test(sample) ? 0.3 : 0.02;
  return sample.startsWith('%PDF-') || (sample.match(CONTROLS)?.length ?? 0) > Math.max(1, sample.length * tolerated);
}

/** A wrong charset spoils text throughout; a stray byte or a cut-off character is not worth refusing a page for. */
function isGarbled(text: string): boolean {
  let lost = 0;
  let beyondAscii = 0;
  for (let at = 0; at < text.length - 1; at++) {
    const code = text.charCodeAt(at);
    if (code > 0x7f) beyondAscii++;
    if (code === 0xfffd) lost++;
  }
  if (lost >= 16) return lost * 100 > beyondAscii;
  // Few losses count when they are most of what is not ASCII, and more than a speck on the page.
  return lost * 2 > beyondAscii && (lost >= 3 || lost * 200 > text.length);
}

export function checkEncodingName(name: string): void {
  const resolve = (defaultEncoding: string): string =>
    getEncoding(new Uint8Array(0), { userEncoding: name, defaultEncoding });
  // The sniffer passes over a name that it does not know, which shows as the default getting through.
  if (resolve('utf-8') !== resolve('gbk') || resolve('utf-8') === 'replacement') {
    throw new PageError('bad-option', `No encoding is named "${name}". Try utf-8, gbk, big5 or windows-1252.`);
  }
}

export function decodePage(
  bytes: Uint8Array,
  { contentType, encoding }: DecodeOptions,
): { html: string; charset: string } {
  if (encoding !== undefined) checkEncodingName(encoding);
  const couldBeUtf8 = isUtf8(bytes);
  const charset = getEncoding(bytes, {
    userEncoding: encoding,
    transportLayerEncodingLabel: contentType?.match(/charset\s*=\s*["']?([^\s"';,]+)/i)?.[1],
    defaultEncoding: 'utf-8',
    maxBytes: couldBeUtf8 ? SNIFFED_BYTES : SNIFFED_LEGACY_BYTES,
  });
  const html = decodeBuffer(bytes as Buffer, { userEncoding: charset, maxBytes: 0 });
  if (isBinary(html)) {
    throw new PageError('binary', 'This is a binary file, not a page. (UTF-16 text may need --encoding utf-16le.)');
  }
  const isSound = couldBeUtf8 && charset === 'UTF-8';
  if (!isSound && html.includes('\ufffd') && (couldBeUtf8 || isGarbled(html))) {
    const advice = `Name its charset with --encoding (encoding), such as ${couldBeUtf8 ? 'utf-8' : 'gbk or windows-1252'}.`;
    throw new PageError('undecodable', `The text is not valid ${charset}. ${advice}`);
  }
  return { html, charset };
}
