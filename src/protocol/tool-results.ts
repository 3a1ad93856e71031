import type { FieldType } from './classes.ts';
import type { Value } from './elements.ts';
import type { ImportGuess, ImportQuestion, Lacking } from './imports.ts';
import type { FileNotice } from './prompt-blocks.ts';

// What tools answer to a model. Basic mode reads these too, and knows the catalogue in no other way.

export interface ListClassesResult {
  languages: string[];
  classes: { name: string; label: string; pluralLabel: string; objects: number }[];
}

/** Facts about the values at one field path. A relation's values are the titles of its targets. */
export interface ValueFacts {
  empty: number;
  distinct?: number;
  min?: number | string;
  max?: number | string;
  /** Value and count, commonest first. It holds all values when `distinct` equals its length. */
  commonest?: [value: string | number | boolean, count: number][];
  rarest?: [value: string | number | boolean, count: number][];
}

export interface FieldDescription extends Partial<ValueFacts> {
  name: string;
  label: string;
  type: FieldType;
  unit?: string;
  mandatory?: true;
  unique?: true;
  /** Why it cannot be written. */
  locked?: string;
  options?: string[];
  bounds?: { min?: number; max?: number; maxLength?: number; integer?: true };
  /** For a relation: its class, and the PQL path of the target's title, such as `maker:Manufacturer.name`. */
  target?: { className: string; filterPath: string };
  /** A localized field has its facts here, by language, and not at the top. */
  languages?: Record<string, ValueFacts>;
}

export interface ClassDefinitionResult {
  name: string;
  label: string;
  pluralLabel: string;
  titleField?: string;
  objects: number;
  defaultFields: string[];
  fields: FieldDescription[];
}

/** Values are keyed by field path and long ones are cut. A relation is `{id, title}`. */
export interface ObjectSample {
  id: number;
  key: string;
  className?: string;
  data: Record<string, Value | { id: number; title: string } | { id: number; title: string }[]>;
  /** By field path, the passage with a word of the query that `data` does not show. */
  foundIn?: Record<string, string>;
  /** By field path, the ancestor from which the value comes. */
  inherited?: Record<string, number>;
}

export interface SearchResult {
  resultId: string;
  total: number;
  className?: string;
  items: ObjectSample[];
  /** When nothing matched: for each field path of the filter, the stored values nearest to the one asked for. */
  nearestValues?: Record<string, string[]>;
  note?: string;
}

export interface AggregateResult {
  /** The members of all groups that reach `minCount`. */
  resultId: string;
  total: number;
  groupCount: number;
  /** `values` is keyed by the paths of `groupBy`, and `metrics` as they were asked for, such as `avg(price)`. */
  groups: {
    values?: Record<string, string | number | boolean | null>;
    count: number;
    metrics?: Record<string, number | string | null>;
    /** By field path, how many members the metrics skipped for having no value. */
    empty?: Record<string, number>;
  }[];
  note?: string;
}

export interface ListTagsResult {
  total: number;
  /** With the count of each type that has the tag at all. */
  items: { path: string; objects?: number; assets?: number; documents?: number }[];
  note?: string;
}

export interface ChangeSample {
  element: string;
  id: number | null;
  field: string | null;
  before: unknown;
  after: unknown;
}

/** `proposalId` is null when nothing would change. */
export interface ProposeResult {
  proposalId: string | null;
  /** For an MCP client, whose user sees no card. */
  reviewUrl?: string;
  counts: { elements: number; changes: number; leftOut: number; unchanged: number };
  /** Where the elements are of several types: "1 tag", "18 objects". */
  affects?: string[];
  sampleChanges?: ChangeSample[];
  /** The titles of the objects that the samples' relations name by id. */
  titles?: Record<string, string>;
  /** The proposal that this one took the place of. */
  replaces?: string;
  sampleLeftOut?: { element: string; reason: string }[];
  note: string;
}

export interface AttachmentResult extends FileNotice {
  guess: ImportGuess;
  /** The columns whose header names no field of the guessed class. */
  needMapping?: string[];
}

export interface ImportResult extends ProposeResult {
  notes?: string[];
  leftOutByMode?: number;
  lacking?: Lacking;
}

/** The file can be read in several ways, so no proposal was made. */
export interface ImportAsked {
  proposalId: null;
  question: ImportQuestion & { message: string };
  note: string;
}
