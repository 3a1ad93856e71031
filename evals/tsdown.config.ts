import { defineConfig } from 'tsdown';
import bench from '../bench/tsdown.config.ts';

export default defineConfig({ ...bench, entry: ['main.ts'], outDir: '../.evals' });
