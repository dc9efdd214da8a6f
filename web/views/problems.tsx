// The Problems view: a diagram, a stipulation, and the solution as a tree to click through.
import { parseStipulation } from 'zugzwang/problems';
import { Desk } from '../board/desk.js';
import { makeWords } from '../board/line.js';
import { MoveList } from '../board/moves.js';
import { startingAt, useGame } from '../board/use-game.js';
import type { Branch } from '../jobs/problem.js';
import { Examples, Field } from '../shell/field.js';
import { go, useRoute } from '../shell/route.js';
import { Status } from '../shell/status.js';
import { useJob } from '../shell/use-job.js';

const FIRST = 'kbK5/pp6/1P6/8/8/8/8/R7 w';
const EXAMPLES = {
  'Mate in 2': { ...startingAt(FIRST), stipulation: '#2' },
  'Mate in 4': { ...startingAt('8/8/8/8/2Np4/3N4/k1K5/8 w'), stipulation: '#4' },
  Helpmate: { ...startingAt('4k3/1P4pp/B2p4/8/1K6/8/7n/8 b'), stipulation: 'h#2' },
  Selfmate: { ...startingAt('B7/8/3PP3/p7/8/1R2N3/4P3/K1k5 w'), stipulation: 's#3' },
  Stalemate: { ...startingAt('6N1/8/8/2p5/5KR1/1R6/3Bk3/8 w'), stipulation: '=3' },
};

/** A branch opens while the board is on it. Moves without a choice between them share a row. */
function Tree({ branches, at, open }: { branches: readonly Branch[]; at: string; open?: boolean }) {
  return (
    <ul class="tree">
      {branches.map((first) => {
        const row = [first];
        while (row[row.length - 1].branches.length === 1) row.push(row[row.length - 1].branches[0]);
        const below = row[row.length - 1].branches;
        const opened = open || `${at} `.startsWith(`${first.line} `);
        return (
          <li key={first.line}>
            <div class="plies">
              {row.map(({ line, label, note }) => (
                <button
                  key={line}
                  type="button"
                  aria-current={line === at ? 'step' : undefined}
                  onClick={() => go({ moves: line, ply: undefined, edit: undefined }, 'replace')}
                >
                  {label}
                  {note && <span class="note"> {note}</span>}
                </button>
              ))}
              {below.length > 0 && !opened && <span class="note">+{below.length}</span>}
            </div>
            {below.length > 0 && opened && <Tree branches={below} at={at} />}
          </li>
        );
      })}
    </ul>
  );
}

export function Problems() {
  const stipulation = useRoute().params.get('stipulation') ?? '#2';
  const game = useGame(FIRST);
  const task = game.start && { fen: game.source, stipulation };
  const job = useJob('problem', task);
  const solved = job.result;
  const at = makeWords(game.setup, game.line.slice(0, game.ply));
  const onSubmit = (text: string): void => {
    parseStipulation(text);
    go({ stipulation: text.trim(), ply: game.line.length > 0 ? 0 : undefined });
  };
  return (
    <Desk
      name="problem"
      game={game}
      arrows={game.ply === 0 ? solved?.keys.map((key) => ({ ...key, tone: 'win' })) : []}
      certificate={task && solved?.proved ? ['certifyProblem', task] : undefined}
    >
      <Field
        label="Stipulation"
        action="Solve"
        value={stipulation}
        error={job.error}
        hint="#3, =2, h#2, h#2.5, h=3, s#2 or s=2. The side to move begins."
        onSubmit={onSubmit}
      />
      <p class="answer" aria-live="polite">
        {solved?.verdict}
      </p>
      <Status job={job} doing="Solving" silent />
      {solved?.parts.map(({ title, cut, branches }, index) => (
        <section key={title} aria-label={title}>
          <h2>{cut ? `${title}, in part` : title}</h2>
          <Tree branches={branches} at={at} open={index === 0 && branches.length === 1} />
        </section>
      ))}
      <MoveList game={game} />
      <Examples examples={EXAMPLES} />
    </Desk>
  );
}
