// Installs and builds whatever is missing or stale.
import { changedAt } from './files.mjs';
import { buildIfNeeded, install } from './steps.mjs';

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) install();
buildIfNeeded();
