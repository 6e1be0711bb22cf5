import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { Machine } from './machine';

export { expect };

const sizes = { large: { width: 1020, height: 720 }, small: { width: 480, height: 620 } };

/** Someone at the window, who does all by keyboard but for double clicks. */
export class Person {
  constructor(
    readonly page: Page,
    readonly machine: Machine,
  ) {}

  /** Opens the app on a machine on which Claude Code is set up. */
  async open({ preset = 'autonomous', screen = 1, seed = 0 } = {}) {
    this.machine.sayso('setup', '--yes', '--agent', 'claude', '--preset', preset);
    await this.start(seed);
    await expect(this.page.getByRole('navigation')).toBeVisible();
    await this.press(`Control+${screen}`);
  }

  async start(seed = 0) {
    await this.page.goto(await this.machine.serve(seed));
    await expect(this.page.getByRole('main')).toBeVisible();
    await expect.poll(() => this.machine.read('../.sayso/token')).not.toBe('');
  }

  press = (key: string) => this.page.keyboard.press(key);
  /** Answers a card as the digit on one of its buttons says. */
  choose = (digit: number) => this.page.keyboard.type(`${digit}\n`);
  button = (name: string | RegExp, within: Page | Locator = this.page) =>
    within.getByRole('button', { name, exact: true });
  field = (name: string | RegExp) => this.#scope().getByLabel(name).filter({ visible: true }).first();
  region = (name: string) => this.page.getByRole('region', { name, exact: true });
  #scope = () => this.page.locator('dialog[open], body:not(:has(dialog[open]))');

  get card() {
    return this.page.getByRole('article');
  }

  get dialog() {
    return this.page.getByRole('dialog');
  }

  /** Presses Tab until the control has focus. */
  async reach(control: Locator) {
    await expect(control).toBeVisible();
    for (let presses = 0; presses < 400; presses++) {
      // Focus may rest on another button of the same radio group, which the arrows then leave.
      const where = await control.evaluate((element) => {
        const focused = document.activeElement!;
        if (element === focused) return 'here';
        if (element.matches('[type=radio]') && element.getAttribute('name') === focused.getAttribute('name'))
          return 'ArrowDown';
        const isBefore = element.compareDocumentPosition(focused) & Node.DOCUMENT_POSITION_FOLLOWING;
        return isBefore && !element.matches('[type=radio]') ? 'Shift+Tab' : 'Tab';
      });
      if (where === 'here') return;
      await this.press(where);
    }
    throw new Error(`the keyboard cannot reach ${control}`);
  }

  async activate(control: Locator) {
    await this.reach(control);
    await this.press('Space');
  }

  async fill(control: Locator, text: string) {
    await this.reach(control);
    await this.press('Control+a');
    await this.page.keyboard.insertText(text);
  }

  async pick(select: Locator, option: string) {
    await this.reach(select);
    await this.page.keyboard.type(option);
    await expect(select.locator('option:checked')).toContainText(option);
  }

  /** Clicks twice, with the first click's effect in between, and waits for any call that the second one made. */
  async doubleClick(control: Locator, between: () => Promise<void>) {
    await control.click();
    await between();
    await this.page.mouse.down({ clickCount: 2 });
    await this.page.mouse.up({ clickCount: 2 });
    await this.page.waitForTimeout(1000);
  }

  /** Submits the open dialog, and waits for it to close. */
  async confirm(action: string) {
    await this.activate(this.button(action, this.dialog));
    await expect(this.dialog).toBeHidden();
  }

  /** Waits until the card shows a text and takes keys. */
  async read(text: string | RegExp) {
    await expect(
      this.card.filter({ hasText: text, has: this.page.locator('[data-armed=true]') }),
    ).toBeVisible();
  }

  /** Checks the screen with axe and for overflow: light and large, then dark and small. SCREENSHOTS=1 photographs all four. */
  async review(name: string) {
    const looks = [
      ['light', 'large'],
      ['dark', 'small'],
      ...(process.env.SCREENSHOTS
        ? [
            ['dark', 'large'],
            ['light', 'small'],
          ]
        : []),
    ] as ['light' | 'dark', keyof typeof sizes][];
    for (const [i, [colorScheme, size]] of looks.entries()) {
      await this.page.emulateMedia({ colorScheme });
      await this.page.setViewportSize(sizes[size]);
      if (process.env.SCREENSHOTS)
        await this.page.screenshot({ path: `test-results/screens/${name}-${colorScheme}-${size}.png` });
      if (i > 1) continue;
      const { violations } = await new AxeBuilder({ page: this.page }).setLegacyMode().analyze();
      const found = violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
      );
      expect.soft(found, `${name}, ${colorScheme}`).toEqual([]);
      const overflow = await this.page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
      expect.soft(overflow, `${name} is wider than the ${size} window`).toBeLessThanOrEqual(0);
    }
    await this.page.emulateMedia({ colorScheme: 'light' });
    await this.page.setViewportSize(sizes.large);
  }
}

export const test = base.extend<{ machine: Machine; person: Person }>({
  machine: async ({}, use) => {
    const machine = new Machine();
    await use(machine);
    await machine.close();
  },
  person: async ({ page, machine }, use) => {
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(String(error)));
    await use(new Person(page, machine));
    expect(errors).toEqual([]);
    await page.close();
  },
});
