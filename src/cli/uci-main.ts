#!/usr/bin/env node
// `zugzwang uci` as a program of its own, since many chess interfaces cannot pass an argument to an engine.
process.argv.splice(2, 0, 'uci');
await import('./main.js');
