// What the page scripts exchange with the Rust side, whose twins of these are in `src/query.rs`.

/** Sends a message to Signoff. */
declare function signoffReport(json: string): void;

type Purpose = "click" | "point" | "type" | "select" | "option" | "check" | "upload" | "read" | "value" | "state" | "exist";

interface Query {
  name?: string | null;
  kind?: string | null;
  /** Other words for the kind, any of which may really be the end of the name, as in "Gift card". */
  kindWords?: string[];
  css?: string | null;
  xpath?: string | null;
  /** The handle of an element that is already known. */
  handle?: number | null;
  /** From 1; -1 is the last. */
  ordinal?: number | null;
  within?: Query | null;
}

interface Candidate {
  element: Element;
  /** Lower is better. */
  rank: number;
  exact: boolean;
  /** The text of a "value" target, which may be only a part of its element's. */
  text?: string;
  /** The elements that make up a section with no element of its own. */
  roots?: Element[];
}

interface Name {
  text: string;
  /** 0 for a real name, 1 for a placeholder or title, 2 for nearby text, 3 for an id or class. */
  tier: number;
}

interface Point {
  x: number;
  y: number;
}
