// The layout that Endings, Problems and Tables share: the board with its tools, a panel beside it, and the position's
// text and files below.
import type { ComponentChildren, ComponentType } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Board } from 'zugzwang/chess';
import type { Request } from '../jobs/catalogue.js';
import { Downloads } from '../shell/downloads.js';
import { Field } from '../shell/field.js';
import { go } from '../shell/route.js';
import { Editor, LONGEST_SIDE } from './editor.js';
import { PlayBoard, type PlayProps } from './play-board.js';
import { Stepper, useKeys } from './stepper.js';
import { readPasted } from './use-game.js';

interface DeskProps extends PlayProps {
  readonly name: string;
  /** The SVG to download, in place of the plain diagram. */
  readonly picture?: string;
  readonly certificate?: Request;
  readonly children: ComponentChildren;
}

function LargeBoard({ board }: { board: Board }) {
  const [Still, setStill] = useState<ComponentType<{ board: Board }>>();
  useEffect(() => void import('../panorama/panorama.js').then(({ Panorama }) => setStill(() => Panorama)), []);
  return Still ? <Still board={board} /> : null;
}

export function Desk({ name, picture, certificate, children, ...play }: DeskProps) {
  const { game, zones, marks } = play;
  const { setup, start, position, fen, flip, editing, title, line } = game;
  const large = Math.max(setup.width, setup.height) > LONGEST_SIDE;
  const turnBoard = (): void => go({ flip: flip ? undefined : 1 }, 'replace');
  useKeys({ f: turnBoard });
  let board = <Editor game={game} zones={zones} marks={marks} />;
  if (large) board = <LargeBoard key={game.source} board={setup} />;
  else if (position && !editing) board = <PlayBoard {...play} position={position} />;
  return (
    <div class="desk">
      <div class={editing ? 'stack editing' : 'stack'} style={{ '--shape': large ? 1 : setup.width / setup.height }}>
        {board}
        <div class="row tools">
          <Stepper ply={game.ply} plies={line.length} onSeek={game.seek} />
          {!large && (
            <div class="row">
              <button type="button" aria-keyshortcuts="f" onClick={turnBoard}>
                Flip
              </button>
              <button
                type="button"
                aria-pressed={editing}
                disabled={!start}
                onClick={() => go({ edit: editing ? undefined : 1, side: undefined }, 'replace')}
              >
                Set up
              </button>
            </div>
          )}
        </div>
      </div>
      <div class="panel">
        {title && <h2 class="title">{title}</h2>}
        {children}
      </div>
      <div class="stack">
        <Field
          label="FEN or PGN"
          action="Load"
          value={fen ?? game.source}
          error={game.error}
          onSubmit={(text) => go(readPasted(text))}
        />
        <Downloads
          name={name}
          picture={picture ?? (fen && ['diagram', { fen, flip, caption: title || undefined }])}
          pgn={start && ['pgn', { fen: game.source, line, title }]}
          certificate={certificate}
        />
      </div>
    </div>
  );
}
