// The part of the Wails runtime that the page uses, over HTTP.
const events = new EventSource('/events');
const listening = new Promise((resolve) => (events.onopen = resolve));

window.runtime = {
  EventsOn(name, listener) {
    const receive = (event) => listener(JSON.parse(event.data));
    events.addEventListener(name, receive);
    return () => events.removeEventListener(name, receive);
  },
};

async function call(method, args) {
  await listening;
  const response = await fetch(`/call/${method}`, { method: 'POST', body: JSON.stringify(args) });
  const { result, error } = await response.json();
  if (error) throw error;
  return result;
}

window.go = { view: { API: new Proxy({}, { get: (_, method) => (...args) => call(method, args) }) } };
