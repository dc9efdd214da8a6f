// A game value with its outcome, its measures and its thermograph.
import type { Measured } from '../jobs/value.js';
import { Picture } from '../shell/picture.js';

const OUTCOMES = {
  L: 'Left wins, whoever moves first.',
  R: 'Right wins, whoever moves first.',
  N: 'Whoever moves first wins.',
  P: 'Whoever moves first loses.',
};

export function ValueCard({ value, heading = 'Value' }: { value: Measured; heading?: string }) {
  return (
    <section aria-label={heading}>
      <h2>{heading}</h2>
      <output class="value">{value.text}</output>
      <p>{OUTCOMES[value.outcome]}</p>
      <dl class="sum">
        {value.measures.map(([name, text]) => (
          <div key={name}>
            <dt class="note">{name}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

export function Thermograph({ value }: { value: Measured }) {
  return (
    <section>
      <h2>Thermograph</h2>
      <Picture svg={value.thermograph} alt={`The thermograph of ${value.text}`} />
    </section>
  );
}
