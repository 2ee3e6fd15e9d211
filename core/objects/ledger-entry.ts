// What a ledger keeps of each output, in words. The bundler inlines constants only from a file with no imports.

/** Where its ring's header is. */
export const HEADER = 0;
export const STRIDE = 1;
export const PORT = 2;
/** Where its object's hash is. */
export const LANES = 3;
/** That of its newest sample. */
export const SEGMENT = 4;
/** How to tell if its next draft is a jump: where its detector's memory is if that is calm, or else one of the two below. */
export const JUDGE = 5;
export const ENTRY_WORDS = 6;

/** Only a declared jump is one. */
export const NO_JUDGE = -1;
export const LONG_WAY = -2;
