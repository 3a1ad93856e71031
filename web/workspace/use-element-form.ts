import { useEffect, useState } from 'react';
import type { ElementDetail, Value } from '../../src/protocol/elements.ts';
import { readPath } from '../../src/protocol/field-path.ts';
import { useCan } from '../access/rights.tsx';
import { type ApiError, errorOf } from '../api/api.ts';
import { useEditElementMutation } from '../api/catalogue.ts';
import { useLock } from '../source/use-lock.ts';
import { draftOf, setDraft, useDraft } from './drafts.ts';
import { afterSaving, type Edits, isOvertaken, pendingEdits, rebased, requestOf, withEdit } from './edits.ts';

interface Problem {
  field: string | null;
  reason: string;
}

export interface ElementForm {
  object: ElementDetail;
  edits: Edits;
  /** Why the last save was refused, where no field can say it. */
  failure: string | undefined;
  /** Some of the last save landed, and `failure` says what. */
  isPartlySaved: boolean;
  /** Why the catalogue would refuse any save now. */
  lock: string | undefined;
  /** Edits that were begun before a lock stay in their inputs. */
  isEditable: boolean;
  isSaving: boolean;
  isSaved: boolean;
  valueAt(path: string): Value | null;
  problemAt(path: string): string | undefined;
  /** The field was changed elsewhere while the person was changing it here. */
  isOvertaken(path: string): boolean;
  set(path: string, value: Value | null): void;
  keepMine(path: string): void;
  /** Gives the paths that were refused. */
  save(): Promise<string[]>;
  discard(): void;
}

export function problemsOf(error: ApiError | undefined): Problem[] {
  return error?.code === 'invalid_value' ? ((error.details?.problems as Problem[] | undefined) ?? []) : [];
}

const STILL_INHERITED = 'An inherited value cannot be emptied. Enter another, or empty it where it comes from.';

/** Sent, these would fail while the other edits landed. */
function knownRefusal({ inherited = {} }: ElementDetail, edits: Edits): ApiError | undefined {
  const emptied = Object.keys(inherited).filter((path) => edits.get(path)?.value === null);
  const problems = emptied.map((field) => ({ field, reason: STILL_INHERITED }));
  return problems.length ? { code: 'invalid_value', message: STILL_INHERITED, details: { problems } } : undefined;
}

export function useElementForm(object: ElementDetail): ElementForm {
  const { elementType, id } = object;
  const draft = useDraft(object);
  const edits = pendingEdits(draft, object);
  const [send, { data: saved, isLoading, isSuccess, reset }] = useEditElementMutation();
  const [refusal, setRefusal] = useState<{ error: ApiError; sent: Edits }>();
  const canWrite = useCan('write');
  const lock = useLock(object);
  const problems = problemsOf(refusal?.error);
  const isAtFields = problems.length > 0 && problems.every(({ field }) => field && refusal?.sent.has(field));

  const isPartlySaved = refusal?.error.code === 'partly_applied';

  useEffect(() => {
    const pending = pendingEdits(draftOf(object), object);
    if (pending.size < draftOf(object).size) setDraft(object, pending);
  }, [object]);

  return {
    object,
    edits,
    failure: isAtFields || refusal?.error.code === 'conflict' || !edits.size ? undefined : refusal?.error.message,
    isPartlySaved,
    lock,
    isEditable: canWrite && (!lock || edits.size > 0),
    isSaving: isLoading,
    isSaved: isSuccess && saved !== null,
    valueAt: (path) => (draft.get(path) ?? { value: readPath(object, path) }).value,
    problemAt(path) {
      const isAsSent = edits.has(path) && edits.get(path) === refusal?.sent.get(path);
      return isAsSent ? problems.find(({ field }) => field === path)?.reason : undefined;
    },
    isOvertaken: (path) => isOvertaken(edits, object, path),
    set(path, value) {
      if (isSuccess) reset();
      const edited = withEdit(draftOf(object), object, path, value);
      // While a save is under way, going back to the old value is itself a change.
      setDraft(object, isLoading ? edited : pendingEdits(edited, object));
    },
    keepMine: (path) => setDraft(object, rebased(edits, object, [path])),
    async save() {
      if (isLoading || lock || !edits.size) return [];
      const known = knownRefusal(object, edits);
      if (known) {
        setRefusal({ error: known, sent: edits });
        return problemsOf(known).flatMap(({ field }) => field ?? []);
      }
      setRefusal(undefined);
      const { data, error } = await send({ elementType, id, ...requestOf(edits) });
      if (!error) {
        setDraft(object, afterSaving(draftOf(object), edits, data ?? object));
        return [];
      }
      setRefusal({ error: errorOf(error), sent: edits });
      return problemsOf(errorOf(error)).flatMap(({ field }) => field ?? []);
    },
    discard() {
      setRefusal(undefined);
      setDraft(object, new Map());
    },
  };
}
