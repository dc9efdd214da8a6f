// The worker's one player, which keeps its proofs for as long as the game starts from the same position.
import type { Budget } from 'zugzwang';
import { parseFen } from 'zugzwang/chess';
import { Player } from 'zugzwang/solve';

let seated: { root: string; player: Player } | undefined;

export async function playerFrom(root: string, budget: Budget): Promise<Player> {
  if (seated?.root !== root) seated = { root, player: await Player.open(parseFen(root), budget) };
  return seated.player;
}
