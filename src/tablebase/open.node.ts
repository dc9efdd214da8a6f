// The tables that a front end hands to a solver: the finished ones in a folder, and memory and threads for the rest.
import { resolve } from 'node:path';
import { inCacheFolder } from '../base/cache-folder.node.js';
import { DamagedTable, fileNameOf } from './format.node.js';
import { endingOfSlice, type Slice } from './slice.js';
import type { SliceStore, StoredSlice } from './store.js';
import { TableFiles } from './table-files.node.js';
import { Tablebase } from './tablebase.js';

/** The files of a folder, without those that have proved damaged while they were read. */
class SoundFiles implements SliceStore {
  private readonly damaged = new Set<string>();

  constructor(
    private readonly files: TableFiles,
    private readonly onDamage?: (message: string) => void,
  ) {}

  find(slice: Slice): StoredSlice | undefined {
    if (this.isSetAside(slice)) return undefined;
    try {
      return this.files.find(slice);
    } catch (error) {
      if (!this.setAside(error)) throw error;
      return undefined;
    }
  }

  isSetAside(slice: Slice): boolean {
    return this.damaged.size > 0 && this.damaged.has(fileNameOf(endingOfSlice(slice)));
  }

  setAside(error: unknown): boolean {
    if (!(error instanceof DamagedTable) || this.damaged.has(fileNameOf(error.ending))) return false;
    this.damaged.add(fileNameOf(error.ending));
    this.onDamage?.(error.message);
    return true;
  }
}

/**
 * Opens the tables of a folder, by default the user's. It adds only tables of results to it. What a damaged file held
 * is solved again in memory, and `onDamage` gets a sentence that names the file and how to mend it.
 */
export function openTablebase(path = inCacheFolder('tables'), onDamage?: (message: string) => void): Tablebase {
  const files = new TableFiles(resolve(path));
  return new Tablebase({ storage: files.cache.results, finished: new SoundFiles(files, onDamage) });
}
