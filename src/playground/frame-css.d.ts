// The bundle holds these style sheets as text, to put into the preview's frame.
declare module '*.frame.css' {
  const text: string;
  export default text;
}
