// The buttons and keys that walk through a line.
import { useLayoutEffect } from 'preact/hooks';

/** Keys for the whole page. They give way to text fields and to any control that has used the key itself. */
export function useKeys(actions: Readonly<Record<string, () => void>>): void {
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const taken = event.defaultPrevented || (event.target as Element).closest('input, textarea, select, dialog');
      if (taken || event.altKey || event.ctrlKey || event.metaKey || !Object.hasOwn(actions, event.key)) return;
      event.preventDefault();
      actions[event.key]();
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  });
}

const BUTTONS = [
  { label: 'First position', key: 'Home', by: Number.NEGATIVE_INFINITY, icon: 'M4 3v10M12 3L7 8l5 5' },
  { label: 'Back one move', key: 'ArrowLeft', by: -1, icon: 'M10 3L5 8l5 5' },
  { label: 'Forward one move', key: 'ArrowRight', by: 1, icon: 'M6 3l5 5-5 5' },
  { label: 'Last position', key: 'End', by: Number.POSITIVE_INFINITY, icon: 'M12 3v10M4 3l5 5-5 5' },
];

export function Stepper({ ply, plies, onSeek }: { ply: number; plies: number; onSeek: (ply: number) => void }) {
  const target = (by: number): number => Math.max(0, Math.min(plies, ply + by));
  useKeys(plies === 0 ? {} : Object.fromEntries(BUTTONS.map(({ key, by }) => [key, () => onSeek(target(by))])));
  return (
    <div class="choice stepper">
      {BUTTONS.map(({ label, key, by, icon }) => (
        <button
          key={key}
          type="button"
          aria-label={label}
          aria-keyshortcuts={key}
          aria-disabled={target(by) === ply}
          onClick={() => onSeek(target(by))}
        >
          <svg viewBox="0 0 16 16" aria-hidden="true">
            <path d={icon} />
          </svg>
        </button>
      ))}
    </div>
  );
}
