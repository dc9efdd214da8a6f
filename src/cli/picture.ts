import { writeFile } from 'node:fs/promises';

export async function writePicture(svg: string, files: { svg?: string; png?: string }): Promise<void> {
  if (files.svg !== undefined) await writeFile(files.svg, svg);
}
