// Browsers have this, and TypeScript's library lacks it.

interface JSON {
  rawJSON(text: string): object;
}
