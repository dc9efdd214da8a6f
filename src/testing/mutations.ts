// Seeded damage to JSON, and the files that release 0.1 wrote, which serve as things to damage.
import { readdirSync, readFileSync } from 'node:fs';
import { casePath } from './cases.js';
import { mutate } from './playouts.js';

const ODD_VALUES = [
  null,
  true,
  0,
  1,
  2,
  7,
  -1,
  0.5,
  2 ** 53,
  '',
  'a',
  '__proto__',
  'length',
  [],
  [[]],
  {},
  { toString: 1 },
];

/** Each file of a folder of cases/stored-0.1/, as its name and its text. */
export function readStored(folder) {
  const path = casePath(`stored-0.1/${folder}`);
  return readdirSync(path)
    .sort()
    .map((name) => [name, readFileSync(`${path}/${name}`, 'utf8')]);
}

function placesIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key) => [{ holder: value, key }, ...placesIn(value[key])]);
}

/** A copy with one part dropped, misspelt, or replaced by an odd value or by another of its parts. */
export function mutateJson(below, value) {
  const copy = structuredClone(value);
  const places = placesIn(copy);
  // The fields near the top are few and matter most.
  const among = below(2)
    ? places
    : places.filter(({ holder }) => holder === copy || Object.values(copy).includes(holder));
  const { holder, key } = among[below(among.length)];
  const other = places[below(places.length)];
  const choice = below(5);
  if (choice === 0 && Array.isArray(holder)) holder.splice(Number(key), 1);
  else if (choice === 0) delete holder[key];
  else if (choice === 1) holder[key] = structuredClone(other.holder[other.key]);
  else if (choice < 4 && typeof holder[key] === 'string') holder[key] = mutate(below, holder[key], `${holder[key]}b1 `);
  else holder[key] = structuredClone(ODD_VALUES[below(ODD_VALUES.length)]);
  return copy;
}
