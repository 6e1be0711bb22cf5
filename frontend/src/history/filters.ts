/** Each period is drawn as so many bars of so many hours. */
export const periods = {
  day: { title: 'Last 24 hours', bars: 24, hours: 1 },
  week: { title: 'Last 7 days', bars: 7, hours: 24 },
  month: { title: 'Last 30 days', bars: 30, hours: 24 },
  years: { title: 'Last 2 years', bars: 52, hours: 14 * 24 },
};

export type Period = keyof typeof periods;

/** The start of a period, on a full hour or at midnight, so that its last bar holds the present. */
export function startOf(period: Period): string {
  const { bars, hours } = periods[period];
  const start = new Date();
  start.setHours((hours < 24 ? start.getHours() : 0) - (bars - 1) * hours, 0, 0, 0);
  return start.toISOString();
}

export const deciders: Record<string, string> = {
  person: 'You',
  rules: 'Rules',
  saved: 'Saved action',
  checker: 'Checker',
  supervisor: 'Supervisor',
  timeout: 'Timed out',
  withdrawn: 'Withdrawn',
  'no-daemon': 'No inbox',
};
