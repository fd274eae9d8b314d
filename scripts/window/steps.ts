/** The parts of the window, and the steps that its tests, benchmark, screenshots and tutorials share. */
import type { Locator, Page } from '@playwright/test';
import { resolve } from 'node:path';
import type { DrivenApp } from './launch.ts';

export const LEUKAEMIA = resolve(import.meta.dirname, '../../workspaces-samples/leukaemia');

export const button = (within: Page | Locator, name: string | RegExp): Locator =>
  within.getByRole('button', { name, exact: true });
export const menuItem = (page: Page, name: string | RegExp): Locator => page.getByRole('menuitem', { name });
export const panel = (page: Page, name: string): Locator => page.getByRole('region', { name, exact: true });
export const resultOf = (page: Page): Locator => panel(page, 'Result');
export const groupRows = (page: Page): Locator => panel(page, 'Groups').getByRole('listitem');
/** The first row under the header is 1. */
export const rowOf = (page: Page, row: number): Locator =>
  page.locator(`[role=row][aria-rowindex="${row + 1}"]`);

export async function expectDrawn(page: Page, region = 'Figure'): Promise<void> {
  const drawn = page.locator('[aria-busy=false]').getByRole('region', { name: region, exact: true });
  await drawn.locator('[data-drawn]').waitFor();
}

/** Imports a folder from the welcome screen with its first suggested groups, and waits for the first figure. */
export async function importAndCompare({ page, willPick }: DrivenApp, folder: string): Promise<void> {
  await willPick(folder);
  await button(page, 'Open a data folder').click();
  await button(page, 'Import and compare').click();
  await expectDrawn(page);
}

export async function startAnalysis(page: Page, name: string): Promise<void> {
  await button(page, 'New analysis').click();
  const cards = page.getByRole('main').getByRole('button');
  await cards.filter({ has: page.getByText(name, { exact: true }) }).click();
}

/** Answers a dialog that asks for one text. */
export async function answer(page: Page, text: string): Promise<void> {
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('textbox').fill(text);
  await page.keyboard.press('Enter');
  await dialog.waitFor({ state: 'hidden' });
}

export async function addSuggestedGroups(page: Page, column: string): Promise<void> {
  await button(page, 'Add groups').click();
  await menuItem(page, new RegExp(`^${column}`)).click();
}

export async function addConstraint(page: Page, list: string, column: string): Promise<void> {
  await button(page.getByRole('group', { name: list }), 'Add a constraint').click();
  await page.getByRole('menuitem', { name: column, exact: true }).click();
}

export async function search(page: Page, query: string): Promise<void> {
  await page.getByLabel('Search symbols').fill(query);
  await page.keyboard.press('Enter');
}
