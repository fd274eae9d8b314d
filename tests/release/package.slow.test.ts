/** The Linux package in the test profile, moved out of the checkout so that it can borrow nothing from it. */
import { FuseState, FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import Papa from 'papaparse';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchApp } from '../../scripts/window/launch.ts';
import { button, importAndCompare } from '../../scripts/window/steps.ts';
import { tool } from '../export/setting.ts';
import { writeHdf5Cells } from '../single-cell/hdf5-files.ts';
import { startTestPortal, type TestPortal } from '../support/portal.ts';

const ROOT = resolve(import.meta.dirname, '../..');
const run = promisify(execFile);

describe.runIf(process.platform === 'linux')('the packaged app', () => {
  let portal: TestPortal;
  let home: string;
  const executable = () => join(home, 'Stars app/stars');
  const resource = (path: string) => join(home, 'Stars app/resources', path);
  const lineages = () => [
    ...['compare', resource('workspaces-samples/leukaemia')],
    ...['--by', 'Lineage', '--a', 'B', '--b', 'T', '--scale', 'log2'],
  ];

  /** With no display and no Node on the path. */
  function stars(...args: string[]) {
    const env = { HOME: home, PATH: '/usr/bin:/bin', STARS_USER_DATA: join(home, 'settings') };
    const switches = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
    return run(executable(), [...switches, ...args], {
      cwd: home,
      env,
      maxBuffer: 1 << 28,
      timeout: 100_000,
    });
  }

  beforeAll(async () => {
    home = mkdtempSync(join(tmpdir(), 'stars-package-'));
    portal = await startTestPortal();
    const vendor = join(home, 'vendor.json');
    writeFileSync(vendor, JSON.stringify({ url: portal.url, publicKeys: portal.publicKeys }));
    // Vitest's NODE_ENV would make a development build of the window.
    const env = { ...process.env, NODE_ENV: undefined };
    await run('npm', ['run', 'package', '--', 'test', '--vendor', vendor], { cwd: ROOT, env });
    const unpacked = process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`;
    cpSync(join(ROOT, 'out/package/test', unpacked), join(home, 'Stars app'), { recursive: true });
  }, 600_000);

  afterAll(async () => {
    await portal.stop();
    rmSync(home, { recursive: true, force: true });
  });

  test('has its fuses set', async () => {
    expect(await getCurrentFuseWire(executable())).toMatchObject({
      [FuseV1Options.RunAsNode]: FuseState.DISABLE,
      [FuseV1Options.EnableNodeOptionsEnvironmentVariable]: FuseState.DISABLE,
      [FuseV1Options.GrantFileProtocolExtraPrivileges]: FuseState.DISABLE,
      [FuseV1Options.EnableEmbeddedAsarIntegrityValidation]: FuseState.ENABLE,
      [FuseV1Options.OnlyLoadAppFromAsar]: FuseState.ENABLE,
      [FuseV1Options.EnableNodeCliInspectArguments]: FuseState.ENABLE,
    });
  });

  test('credits bundled and unbundled packages, and fonts', () => {
    const notices = readFileSync(resource('THIRD-PARTY-NOTICES.md'), 'utf8');
    for (const name of ['react', 'zod', 'pdfkit', '@expo-google-fonts/arimo', '@fontsource-variable/inter'])
      expect(notices.includes(`## ${name} - `), name).toBe(true);
  });

  test('prints no table until it is activated', async () => {
    await expect(stars(...lineages())).rejects.toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining('the Elite plan'),
    });
    const { licence_id, email, licence_key } = portal.demoKey!;
    await stars('activate', '--id', licence_id, '--email', email, '--key', licence_key);
    expect((await stars('--version')).stdout).toMatch(/^Stars \S+ \(Elite Plus\)\n$/);
  });

  test('gives R’s comparison of the leukaemia lineages, with a PDF, a TIFF and a workbook', async () => {
    const files = ['--figure', 'a.pdf', '--figure', 'a.tiff', '--excel', 'a.xlsx'];
    const { stdout } = await stars(...lineages(), ...files, '--figure-width', '4in', '--dpi', '150');
    const rows = Papa.parse<{ p_adj: string }>(stdout, { header: true, skipEmptyLines: true }).data;
    // From reference/definitions.R.
    expect([rows.length, rows.filter(({ p_adj }) => Number(p_adj) < 0.05).length]).toEqual([12_625, 3100]);
    expect(tool('pdffonts', join(home, 'a.pdf'))).toContain('Arimo');
    expect(tool('tiffinfo', join(home, 'a.tiff'))).toContain('Image Width: 600');
    expect(readFileSync(join(home, 'a.xlsx'), 'latin1')).toContain('xl/workbook.xml');
  });

  test('saves a workspace, runs the SIMD kernels on it, and finds its annotation packs', async () => {
    await stars('--', 'import', resource('workspaces-samples/leukaemia'), '-o', 'a.starsdata');
    expect((await stars('pca', 'a.starsdata', '--by', 'Lineage')).stdout).toContain('PC1');
    const genes = 'CDK1 CCNB1 CDC20 PLK1 BUB1 AURKB MAD2L1 CCNA2'.replaceAll(' ', '\n');
    const others = 'ALB APOA1 APOB INS HBB CD4 CD19 MYH7 COL1A1 GFAP RHO CYP3A4'.replaceAll(' ', '\n');
    writeFileSync(join(home, 'genes.txt'), genes);
    writeFileSync(join(home, 'measured.txt'), `${genes}\n${others}`);
    expect((await stars('enrich', 'genes.txt', '--background', 'measured.txt')).stdout).toContain('mitotic');
  });

  test('finds the same clusters in a .h5 and a .h5ad file', async () => {
    const [tenX, annData] = await writeHdf5Cells(home);
    const { stdout, stderr } = await stars('cells', tenX);
    expect(stderr).toContain('300 of 300 cells passed the filters, and form 3 clusters');
    expect((await stars('cells', annData)).stdout).toBe(stdout);
  });

  test('opens its window with the command’s licence, and does the main job there', async () => {
    const driven = await launchApp(home, { packaged: executable() });
    onTestFinished(() => driven.app.close());
    await button(driven.page, 'Plan: Elite Plus').waitFor();
    await importAndCompare(driven, resource('workspaces-samples/leukaemia'));
    expect(await driven.app.evaluate(({ app }) => app.getAppPath())).toBe(resource('app.asar'));
  });
});
