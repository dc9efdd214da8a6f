// The page's state is the address's fragment, `#/view?name=value`, which needs nothing from the host.
import { useLayoutEffect, useReducer } from 'preact/hooks';

export interface Route {
  readonly view: string;
  readonly params: URLSearchParams;
}

/** Parameters to set. Undefined and the empty string remove one. */
export type Patch = Readonly<Record<string, string | number | undefined>>;

export const TIME_LIMITS = [5, 30, 120, 600];
const USUAL_SECONDS = 30;
const CHANGED = 'hashchange';

function readRoute(): Route {
  const [, view, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash) as string[];
  return { view, params: new URLSearchParams(query) };
}

function makeHash(view: string, params: URLSearchParams): string {
  // A FEN is easier to recognise in a link with its slashes.
  const query = params.toString().replaceAll('%2F', '/');
  return `#/${view}${query && `?${query}`}`;
}

export function useRoute(): Route {
  const [, refresh] = useReducer((count: number, _: Event) => count + 1, 0);
  useLayoutEffect(() => {
    addEventListener(CHANGED, refresh);
    return () => removeEventListener(CHANGED, refresh);
  }, []);
  return readRoute();
}

/** Changes the state. Steps that Back should skip, such as walking through a line, use `replace`. */
export function go(patch: Patch, how: 'push' | 'replace' = 'push'): void {
  const { view, params } = readRoute();
  for (const [name, value] of Object.entries(patch)) {
    if (value === undefined || value === '') params.delete(name);
    else params.set(name, String(value));
  }
  const hash = makeHash(view || 'endings', params);
  if (hash === location.hash) return;
  history[how === 'push' ? 'pushState' : 'replaceState'](null, '', hash);
  dispatchEvent(new Event(CHANGED));
}

/** The address of a view. Only the time limit carries over. */
export function linkTo(view: string, state: Readonly<Record<string, string>> = {}): string {
  const time = readRoute().params.get('time');
  return makeHash(view, new URLSearchParams({ ...state, ...(time && { time }) }));
}

export function secondsOf(params: URLSearchParams): number {
  return TIME_LIMITS.find((seconds) => String(seconds) === params.get('time')) ?? USUAL_SECONDS;
}

/** A parameter as a whole number from 0 to `most`. */
export function countOf(params: URLSearchParams, name: string, most: number, fallback: number): number {
  const text = params.get(name) ?? '';
  return /^\d+$/.test(text) ? Math.min(Number(text), most) : fallback;
}
