import { mount } from 'svelte';
import App from './App.svelte';
import { app } from './lib/app.svelte';
import './style.css';

void app.start().then(() => mount(App, { target: document.body }));
