// Shows the library's SVG as an image, in which nothing can run, and turns it into a PNG.
import { useLayoutEffect, useState } from 'preact/hooks';

const ZOOM = 2;
const MOST_PIXELS = 2 ** 24;
const LONGEST_SIDE = 16_000;

export function svgBlob(svg: string): Blob {
  return new Blob([svg], { type: 'image/svg+xml' });
}

export function Picture({ svg, alt }: { svg: string; alt: string }) {
  const [url, setUrl] = useState<string>();
  useLayoutEffect(() => {
    const made = URL.createObjectURL(svgBlob(svg));
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [svg]);
  return (
    <a class="picture" href={url} target="_blank" rel="noopener" title="Open at full size">
      <img src={url} alt={alt} />
    </a>
  );
}

export async function toPng(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svgBlob(svg));
  await image.decode();
  const { naturalWidth: width, naturalHeight: height } = image;
  const zoom = Math.min(ZOOM, Math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / Math.max(width, height));
  const canvas = new OffscreenCanvas(Math.ceil(width * zoom), Math.ceil(height * zoom));
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}
