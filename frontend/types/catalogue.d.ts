// Defined by catalogue.js, which the server writes for the reader's language. The operator's comes first.
declare const catalogues: {
  messages: Record<string, string | string[]>;
  plural: (count: number) => number | boolean;
}[];
