import type { PolicyException } from '../lib/bindings';
import { until } from '../lib/time';
import { folderName } from '../lib/words';

/** What an exception covers, where, and for how long. */
export function exceptionText({ match, literal, effect, repository, expires }: PolicyException): string {
  return [
    literal ? `exactly ${match}` : match,
    effect && `where it ${effect}`,
    repository && `in ${folderName(repository)}`,
    expires && (Date.parse(expires) > Date.now() ? `for ${until(expires)}` : '(expired)'),
  ]
    .filter(Boolean)
    .join(' ');
}
