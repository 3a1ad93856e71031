import { randomBytes } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import sharp from 'sharp';
import { expect, it, onTestFinished } from 'vitest';
import { StudioClient } from '../../src/catalog/pimcore/client.ts';
import { PimcoreFiles } from '../../src/catalog/pimcore/pimcore-files.ts';
import { PimcoreSettings } from '../../src/config/catalog-settings.ts';
import { toolCall } from '../scripted-model.ts';
import { asLines, writeWith } from '../writing-model.ts';
import { catalogConfig } from './catalog-config.ts';
import { showroom, stewardOn } from './connect.ts';

const bytesOf = async (response) => Buffer.from(await response.arrayBuffer());
const streams = (pim) => pim.requests.filter(({ path }) => path.includes('/stream/'));

it('passes thumbnails and originals on, and asks nothing for a gallery that it has shown', async () => {
  const { pim, assets } = await showroom();
  const page = Buffer.concat([Buffer.from('<script>alert(1)</script>'), randomBytes(300_000)]);
  const html = pim.addAsset({ filename: 'page.html', bytes: page });
  const steward = await stewardOn(pim);
  const get = (id, what, headers = {}) => fetch(`${steward.url}/api/assets/${id}/${what}`, { headers });
  const gallery = () => Promise.all(Object.values(assets).map((id) => get(id, 'thumbnail?size=small').then(bytesOf)));

  const pictures = await gallery();
  expect(await sharp(pictures[0]).metadata()).toMatchObject({ format: 'webp', width: 160, height: 120 });
  expect(await gallery()).toEqual(pictures);
  expect(streams(pim)).toHaveLength(3);
  const asked = () => pim.requests.filter(({ path }) => path.startsWith('/assets')).length;
  const before = asked();
  await gallery();
  expect(asked()).toBe(before);
  expect((await get(html, 'thumbnail')).status).toBe(404);
  expect((await get(9_999, 'thumbnail')).status).toBe(404);

  const whole = await get(html, 'download');
  expect(whole.headers.get('content-type')).toBe('application/octet-stream');
  expect(whole.headers.get('content-disposition')).toMatch(/^attachment/);
  expect(whole.headers.get('set-cookie')).toBeNull();
  expect((await bytesOf(whole)).equals(page)).toBe(true);
  const part = await get(html, 'download', { range: 'bytes=70000-200000' });
  expect([part.status, (await bytesOf(part)).equals(page.subarray(70_000, 200_001))]).toEqual([206, true]);
});

it('keeps only as many thumbnails as fit, and passes on nothing that is not the file', async () => {
  const { pim, assets } = await showroom();
  const client = StudioClient.open(PimcoreSettings.parse(catalogConfig(pim)));
  onTestFinished(() => client.close());
  const file = (id) => ({ checksum: `${id}-1-1`, width: 320 });
  const { length } = await new PimcoreFiles(client).thumbnail(file(assets.heron), 'small');
  const files = new PimcoreFiles(client, length * 1.5);
  for (const id of [assets.heron, assets.heron, assets.pebble, assets.heron]) await files.thumbnail(file(id), 'small');
  expect(streams(pim)).toHaveLength(4);

  await expect(buffer(await files.read(file(assets.heron).checksum))).rejects.toThrow(/another size/);

  const body = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>';
  pim.interfere({ path: /stream/, action: { status: 200, body } });
  await expect(files.thumbnail(file(assets.orbit), 'small')).rejects.toThrow(/sent no picture/);
  expect(await files.thumbnail(file(assets.orbit), 'small')).toBeInstanceOf(Buffer);
});

it("shows a model the picture for which it writes an asset's alt text", async () => {
  const { pim, assets } = await showroom();
  const steward = await stewardOn(pim, { model: true });
  writeWith(steward.model, async ([{ id }], { body }) => {
    const image = Buffer.from(body.messages.at(-1).content[0].image_url.url.split(',')[1], 'base64');
    const { format, width } = await sharp(image).metadata();
    return asLines([{ id, text: `${format} ${width}` }]);
  });
  const generate = { 'alt.de': { instruction: 'Write an alt text.', from: ['image'] } };
  const chat = await steward.newChat('data-management');
  const search = toolCall('search_assets', { pqlFilter: `id = ${assets.orbit}` });
  const propose = ({ lastResult: { resultId } }) => toolCall('propose_asset_metadata_update', { resultId, generate });
  const turn = await chat.say('Describe', search, propose);
  const [id] = turn.widgets['proposal-asset-metadata'].proposalIds;
  expect((await steward.get(`/proposals/${id}/changes`)).items).toMatchObject([{ field: 'alt.de', after: 'jpeg 320' }]);
});
