import type { ObjectInfo, ObjectStore } from './object-store.ts';

/** A store whose every listing reads the whole folder, and which can instead describe objects by name. */
export interface LookUpStore extends ObjectStore {
  /** As a listing would show the object. Undefined if there is none. */
  lookUp(path: string): Promise<ObjectInfo | undefined>;
}

export function canLookUp(store: ObjectStore): store is LookUpStore {
  return typeof (store as Partial<LookUpStore>).lookUp === 'function';
}
