import { mount } from 'svelte';
import App from './App.svelte';
import { app } from './lib/app.svelte';
import { catchSlips } from './lib/slips';
import './style.css';

catchSlips();
void app.start().then(() => mount(App, { target: document.body }));
