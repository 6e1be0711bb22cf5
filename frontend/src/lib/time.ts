import { createSubscriber } from 'svelte/reactivity';

const subscribe = createSubscriber((update) => {
  // A hidden window draws nothing, so that the app rests in the tray.
  const timer = setInterval(() => document.hidden || update(), 1000);
  document.addEventListener('visibilitychange', update);
  return () => {
    clearInterval(timer);
    document.removeEventListener('visibilitychange', update);
  };
});

/** The time, for markup that follows it second by second. */
function now(): number {
  subscribe();
  return Date.now();
}

/** Spells a length of time in its largest fitting unit, as in "40 s" and "3 h". */
export function span(milliseconds: number): string {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  if (seconds < 60) return `${seconds} s`;
  if (seconds < 2 * 3600) return `${Math.floor(seconds / 60)} min`;
  if (seconds < 2 * 86400) return `${Math.floor(seconds / 3600)} h`;
  return `${Math.floor(seconds / 86400)} days`;
}

export const since = (time: string): string => span(now() - Date.parse(time));
export const until = (time: string): string => span(Date.parse(time) - now());

const clockFormat = new Intl.DateTimeFormat('en', { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
const dayFormat = new Intl.DateTimeFormat('en', { month: 'short', day: 'numeric' });

export const clock = (time: string): string => clockFormat.format(new Date(time));
export const day = (time: string): string => dayFormat.format(new Date(time));

/** The time of day for today, and the day for anything earlier. */
export function moment(time: string): string {
  return new Date(time).toDateString() === new Date().toDateString() ? clock(time) : day(time);
}
