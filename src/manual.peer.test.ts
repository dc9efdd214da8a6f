import { test } from 'vitest';
import { PAGES, runPage } from './testing/manual.js';

test.each(PAGES.filter(({ peers }) => peers))('the commands of $path work as shown, with other programs', runPage);
