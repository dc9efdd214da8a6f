// The library's chessmen as images, and their names.
import { colorOf, type Piece, ROLE_NAMES, roleOf } from 'zugzwang/chess';
import { renderPiece } from 'zugzwang/render';

const urls: string[] = [];

export function pieceUrl(piece: Piece): string {
  urls[piece] ??= `data:image/svg+xml,${encodeURIComponent(renderPiece(piece))}`;
  return urls[piece];
}

export function pieceName(piece: Piece): string {
  return piece ? `${colorOf(piece)} ${ROLE_NAMES[roleOf(piece)]}` : 'empty';
}
