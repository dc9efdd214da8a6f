// The user's folder of tables, for a command that runs long and can do without it.
import { DamagedTable } from '../tablebase/format.node.js';
import { Tablebase, TableFolder } from '../tablebase/index.node.js';

export class UserTables {
  private folder: TableFolder | undefined;
  private damaged = false;

  /** Tables with nothing in memory yet. Those that it gave before are not to be used again. */
  readonly open = (): Tablebase => {
    this.folder?.close();
    this.folder = this.damaged ? undefined : new TableFolder();
    return this.folder?.tablebase ?? new Tablebase();
  };

  /** Runs `work`. If that meets a damaged file, the folder is given up, `onDamage` is told, and it runs again. */
  async guard<Value>(work: () => Promise<Value>, onDamage: (message: string) => void): Promise<Value> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof DamagedTable)) throw error;
      this.damaged = true;
      onDamage(`${error.message} The stored tables are not used from here on.`);
      return work();
    }
  }
}
