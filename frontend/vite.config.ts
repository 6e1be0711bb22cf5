import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

// public/.gitkeep is copied into dist on each build. Go can embed dist only while it holds a file.
export default defineConfig({
  plugins: [svelte()],
  build: { target: 'safari16', modulePreload: false },
});
