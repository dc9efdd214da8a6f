// Whole tables kept in a folder: building, listing and asking them.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Budget, Meter, type StopReason } from '../base/budget.js';
import { inCacheFolder } from '../base/cache-folder.node.js';
import { buildTables } from './build.node.js';
import { endingsIn, expectedBytes } from './disk-cache.node.js';
import { DamagedTable, fileNameOf } from './format.node.js';
import { checkPossible, checkWithin } from './limits.js';
import { checkFitsBoard, compareSides, type Ending, menOf, tablesFor } from './material.js';
import { SliceReader } from './reader.js';
import type { TableStats, Zugzwang } from './stats.js';
import { swapStats, swapZugzwang } from './swap-colors.js';
import { TableFiles } from './table-files.node.js';
import { Tablebase } from './tablebase.js';

/** A sound table in a folder. */
export interface TableInfo {
  readonly ending: Ending;
  readonly file: string;
  readonly bytes: number;
  readonly stats: TableStats;
  /** It was built on the way to an answer, and may be dropped to keep the folder within its limit. */
  readonly cached: boolean;
}

/** A table's file that cannot be used. */
export interface DamagedInfo {
  readonly ending: Ending;
  readonly file: string;
  /** What is wrong with the file. */
  readonly fault: string;
}

/** What came of building the tables for a question. */
export interface BuildReport<Value> {
  /** Absent if the budget ended first. The tables finished by then are kept. */
  readonly value?: Value;
  readonly stopped?: StopReason;
  /** The tables that were written, in order. */
  readonly built: readonly Ending[];
  /** Those of them that replaced a damaged file. */
  readonly mended: readonly Ending[];
}

/** How a folder is kept. */
export interface FolderOptions {
  /** The folder's limit: `ZUGZWANG_CACHE_GB`, or 5 GB, by default. */
  readonly mostBytes?: number;
  /** Told which tables are missing for an ending, and about how large they are, before they are built. */
  readonly onBuild?: (ending: Ending, missing: readonly Ending[], bytes: number) => void;
}

/** Builds, lists and reads the table files of a folder, by default the user's. */
export class TableFolder {
  readonly path: string;
  /** Probes the folder's tables. Unlike that of `openTablebase`, it throws for a damaged file, which `withTables` mends. */
  readonly tablebase: Tablebase;
  private readonly files: TableFiles;

  constructor(
    path = inCacheFolder('tables'),
    private readonly options: FolderOptions = {},
  ) {
    this.path = resolve(path);
    this.files = new TableFiles(this.path, options.mostBytes);
    this.tablebase = new Tablebase({ finished: this.files });
  }

  /** The size of the tables in the folder, and its limit. */
  get usage(): { readonly bytes: number; readonly mostBytes: number } {
    const { bytes, mostBytes } = this.files.cache;
    return { bytes, mostBytes };
  }

  /**
   * Builds an ending's table and those that it rests on, and keeps them for good. The ones already there are read through, and built again
   * if damaged. Throws `table-too-large` at once if the budget's memory is too small.
   */
  build(ending: Ending, budget: Budget = {}): Promise<BuildReport<TableInfo>> {
    return this.ensure(ending, new Meter(budget), true, () => this.info(ending));
  }

  /**
   * Builds the tables that an ending lacks, and then calls `ask` with the budget that is left. If that meets a
   * damaged table, the table is built again and `ask` is called once more. It returns undefined for a spent budget.
   * The tables built here may be dropped later; it throws `cache-too-small` at once if they would pass the limit.
   */
  withTables<Value>(
    ending: Ending,
    budget: Budget,
    ask: (meter: Meter) => Value | undefined | Promise<Value | undefined>,
  ): Promise<BuildReport<Value>> {
    return this.ensure(ending, new Meter(budget), false, ask);
  }

  private async ensure<Value>(
    ending: Ending,
    meter: Meter,
    forGood: boolean,
    ask: (meter: Meter) => Value | undefined | Promise<Value | undefined>,
  ): Promise<BuildReport<Value>> {
    checkFitsBoard(ending);
    checkPossible(ending);
    this.files.cache.touch(ending);
    const { files } = this;
    const { cache } = files;
    const built: Ending[] = [];
    const mended: Ending[] = [];
    const destination = {
      path: this.path,
      find: files.find.bind(files),
      lacks(table: Ending): boolean {
        files.lookAgain();
        return !files.open(table);
      },
      onBuilt(table: Ending): void {
        built.push(table);
        if (files.damageOf(table)) mended.push(table);
        else if (!forGood) cache.mark(table);
        files.forget(table);
        for (const dropped of cache.trim(tablesFor(ending))) files.forget(dropped);
      },
    };
    const missing = (): Ending[] => {
      const tables = files.isComplete(ending) ? [] : tablesFor(ending).filter(destination.lacks);
      if (tables.length > 0) checkWithin(ending, tables, meter.bytes);
      return tables;
    };
    // A refusal should not wait for the files to be read.
    if (forGood) missing();
    if (forGood) for (const table of tablesFor(ending)) cache.keep(table);
    if (forGood && !(await this.check(tablesFor(ending), meter))) return { stopped: meter.stopped, built, mended };
    for (;;) {
      try {
        const tables = missing();
        if (tables.length > 0) {
          if (!forGood)
            cache.checkFits(
              ending,
              tables.filter((table) => !files.damageOf(table)),
            );
          this.options.onBuild?.(ending, tables, expectedBytes(tables));
        }
        const ready = tables.length === 0 || (await buildTables(tables, destination, meter));
        const value = ready ? await ask(meter) : undefined;
        if (value !== undefined) return { value, built, mended };
        // A step with a meter of its own has run out of memory, unless this one knows better.
        return { stopped: meter.spent() ? meter.stopped : 'memory', built, mended };
      } catch (error) {
        if (!(error instanceof DamagedTable) || files.damageOf(error.ending)) throw error;
        // A table that is damaged as soon as it is written would be built for ever.
        if (built.some((table) => fileNameOf(table) === fileNameOf(error.ending))) throw error;
        if (!existsSync(files.pathOf(error.ending))) throw error;
        files.markDamaged(error);
      }
    }
  }

  private async check(tables: readonly Ending[], meter: Meter): Promise<boolean> {
    let reader: SliceReader | undefined;
    for (const [done, table] of tables.entries()) {
      const file = this.files.open(table);
      if (!file) continue;
      meter.report({ stage: `Checking ${fileNameOf(table)}`, done, total: tables.length });
      reader ??= await SliceReader.open();
      try {
        if (!file.check(reader, () => meter.spent())) return false;
      } catch (error) {
        if (!(error instanceof DamagedTable)) throw error;
        this.files.markDamaged(error);
      }
    }
    return true;
  }

  /** The facts about a table that is there, with the colours of `ending`. */
  info(ending: Ending): TableInfo | undefined {
    const table = this.files.open(ending);
    if (!table) return undefined;
    const { stats } = table.summary;
    return {
      ending,
      file: this.files.pathOf(ending),
      bytes: table.bytes,
      stats: compareSides(ending) < 0 ? swapStats(stats) : stats,
      cached: this.files.cache.lastUse(ending) !== undefined,
    };
  }

  /** All the mutual zugzwangs of a table that is there, one for each class of mirror images. */
  zugzwangs(ending: Ending): Zugzwang[] | undefined {
    const zugzwangs = this.files.open(ending)?.zugzwangs();
    return compareSides(ending) < 0 ? zugzwangs?.map(swapZugzwang) : zugzwangs;
  }

  /**
   * The tables in the folder, by board and by men. With `check`, every block is read, where otherwise only a file's
   * two ends are; the list is undefined if that budget ends first.
   */
  async list(check?: Budget): Promise<(TableInfo | DamagedInfo)[] | undefined> {
    const endings = endingsIn(this.path).sort(
      (a, b) => a.width - b.width || a.height - b.height || menOf(a) - menOf(b),
    );
    const meter = new Meter(check);
    const listed: (TableInfo | DamagedInfo)[] = [];
    for (const ending of endings) {
      if (check && !(await this.check([ending], meter))) return undefined;
      const info = this.info(ending);
      const damage = this.files.damageOf(ending);
      if (damage) listed.push({ ending, file: this.files.pathOf(ending), fault: damage.fault });
      else if (info) listed.push(info);
      // A folder can hold more tables than a process may keep open.
      if (!damage) this.files.forget(ending);
    }
    return listed;
  }

  /** Closes the open files. They are opened again when needed. */
  close(): void {
    this.files.close();
  }
}
