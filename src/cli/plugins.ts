// Folders in which each file adds one thing to a command: a kind of game, a set of gadgets.
import { readdirSync } from 'node:fs';

/** The names of the modules in a folder beside this file. */
export function pluginNames(folder: string): string[] {
  return readdirSync(new URL(`./${folder}/`, import.meta.url))
    .filter((file) => file.endsWith('.js'))
    .map((file) => file.slice(0, -'.js'.length))
    .sort();
}

export function loadPlugin<Module>(folder: string, name: string): Promise<Module> {
  return import(`./${folder}/${name}.js`);
}
