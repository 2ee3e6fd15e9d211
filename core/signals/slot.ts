// Where things are in a ring of samples. The bundler inlines constants only from a file with no imports.

// Within a slot, in numbers.
export const TIME = 0;
export const SEGMENT = 1;
export const VALUE = 2;

/** An initial value has a segment to itself, so that no estimate runs from it to the first real sample. */
export const INITIAL_SEGMENT = 0;

// Within the header, in words.
export const COUNT = 0;
/** Where the last slot ends. */
export const END = 1;
/** Where the slot starts in which the next sample is drafted. */
export const SPARE = 2;
/** What has become of that slot since the last sample. */
export const DRAFT = 3;
/** A line is two words: where a sample starts, and how far on the one before it does, or 0 if that is of another segment. */
export const NEWEST_LINE = 4;
export const SECOND_LINE = 6;
export const HEADER_NUMBERS = 4;

/** In place of a slot that there is not. */
export const NOWHERE = 0;

/** Leaves any place in a page as it is, and shows the compiler that adding to it cannot overflow. */
export const PLACE_BITS = 0x3fff_ffff;

// The bits of DRAFT.
export const DRAFTED = 1;
export const JUMPED = 2;
/** The ring has been given up for a longer one. */
export const MOVED = 4;
