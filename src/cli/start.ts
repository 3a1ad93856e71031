#!/usr/bin/env node
import './check-node.mjs';

// A static import would be parsed before the check runs, and an old Node would fail with a syntax error instead.
void import('./main.ts');
