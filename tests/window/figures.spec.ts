import type { Locator, Page } from '@playwright/test';
import {
  button,
  expect,
  expectAccessible,
  expectDrawn,
  importAndCompare,
  LEUKAEMIA,
  startAnalysis,
  test,
} from './fixture.ts';

const figureOf = (page: Page) =>
  page.getByRole('region', { name: 'Figure', exact: true }).locator('[data-drawn]').getByRole('img').first();
const pixelsOf = (figure: Locator) =>
  figure.locator('canvas').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

/** The place on the page at these shares of the figure's width and height. */
async function placeIn(figure: Locator, across: number, down: number): Promise<[number, number]> {
  const { x, y, width, height } = (await figure.boundingBox())!;
  return [x + across * width, y + down * height];
}

async function drag(page: Page, from: [number, number], to: [number, number]) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
}

/** The highest blue point of the volcano, found in its pixels. */
function highestBluePoint(figure: Locator): Promise<[number, number]> {
  return figure.locator('canvas').evaluate((canvas: HTMLCanvasElement): [number, number] => {
    const { width, height } = canvas;
    const { data } = canvas.getContext('2d')!.getImageData(0, 0, width, height);
    const { x, y, width: shown } = canvas.getBoundingClientRect();
    for (let pixel = 0; pixel < width * height; pixel++) {
      const [red, , blue, alpha] = data.subarray(4 * pixel, 4 * pixel + 4);
      const [column, row] = [pixel % width, Math.floor(pixel / width)];
      if (alpha > 120 && blue - red > 100 && column < width / 2)
        return [x + (column * shown) / width, y + (row * shown) / width];
    }
    throw new Error('The volcano has no blue point.');
  });
}

test('a volcano names, selects and zooms its points', async ({ stars }) => {
  const { page } = stars;
  await importAndCompare(stars, LEUKAEMIA);
  const figure = figureOf(page);
  await expect(figure).toHaveAccessibleName('T against B');
  await expect(figure).toHaveAccessibleDescription(/arrow keys pan/);
  // The verdicts recolour the hits.
  await expect(figure).toHaveAccessibleDescription(/fragile/i);
  const whole = await pixelsOf(figure);

  // Of the probes that are lower in T, limma finds the smallest p for this one.
  const top = await highestBluePoint(figure);
  await page.mouse.move(...top);
  await expect(page.getByRole('tooltip')).toContainText('35016_at');
  await page.mouse.click(...top);
  await expectDrawn(page, 'Selected symbol');
  await expect(page.getByRole('region', { name: 'Selected symbol' })).toContainText('35016_at');
  await page.keyboard.press('Escape');
  await expect.poll(() => pixelsOf(figure)).toBe(whole);

  await drag(page, await placeIn(figure, 0.01, 0.02), await placeIn(figure, 0.4, 0.5));
  await expect(page.locator('[role=row][aria-selected=true]').first()).toContainText('35016_at');
  await page.keyboard.press('Escape');

  await page.mouse.move(...(await placeIn(figure, 0.4, 0.7)));
  await page.mouse.wheel(0, -400);
  await expect.poll(() => pixelsOf(figure)).not.toBe(whole);
  await expectAccessible(page);
  await button(page, 'Reset zoom').click();
  await expect.poll(() => pixelsOf(figure)).toBe(whole);

  // The zoom outlasts new colours, but not new places.
  await button(page, 'Zoom in').click();
  await page.getByLabel('Correction for many tests', { exact: true }).selectOption('bonferroni');
  await expect(figure).toHaveAccessibleDescription(/Bonferroni.*Sensitive hits/s);
  await expect(button(page, 'Reset zoom')).toBeEnabled();
  await button(page, 'Swap').click();
  await expect(figure).toHaveAccessibleName('B against T');
  await expect(button(page, 'Reset zoom')).toBeDisabled();
});

test('a heat map zooms from the keyboard and pans with a drag', async ({ stars }) => {
  const { page } = stars;
  await importAndCompare(stars, LEUKAEMIA);
  await startAnalysis(page, 'Hierarchical clustering');
  await expectDrawn(page);
  const figure = figureOf(page);
  await expect(figure).toHaveAccessibleName('Hierarchical clustering');
  const middle = await placeIn(figure, 0.4, 0.6);
  const tipAt = async (place: [number, number]) => {
    await page.mouse.move(...place, { steps: 2 });
    return page.getByRole('tooltip').innerText();
  };
  const whole = await pixelsOf(figure);
  await tipAt(middle);
  for (const key of ['+', '+', '+']) await figure.press(key);
  const zoomed = await tipAt(middle);
  await drag(page, middle, await placeIn(figure, 0.6, 0.8));
  expect(await tipAt(middle)).not.toBe(zoomed);
  await figure.press('0');
  await expect.poll(() => pixelsOf(figure)).toBe(whole);
});
