// Android refuses more than 4,000 letters in one utterance. Far fewer also lets a voice start sooner.
export const MOST_LETTERS = 1000;

// From the best place to cut to the worst. A point or a comma inside a number is none.
const BREAKS = [/^.*(?:[.!?;]\s|[。！？；])/s, /^.*[\s，、]/s, /^.*[^\d.,\ud800-\udbff]/s, /^.+/s];

/** Text in pieces that every voice takes. They join to make it again. */
export function utterancesOf(text: string): string[] {
  const pieces: string[] = [];
  while (text.length > MOST_LETTERS) {
    const head = text.slice(0, MOST_LETTERS);
    const piece = BREAKS.map((pattern) => pattern.exec(head)?.[0]).find(Boolean)!;
    pieces.push(piece);
    text = text.slice(piece.length);
  }
  return [...pieces, text];
}
