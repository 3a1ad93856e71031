import { parse } from 'node:path';
import sharp from 'sharp';
import { Answer, apiError, isMap, validate } from '../answers.ts';
import { describe } from '../describe.ts';
import { bytesOf, fileFacts } from '../files.ts';
import { patch } from '../jobs.ts';
import { mergedMetadata, replacedMetadata, shownMetadata } from '../metadata.ts';
import { demand } from '../rights.ts';
import { route } from '../router.ts';
import { checkPlace, commit } from '../saving.ts';

const viewed = ({ pim, user, id }) => demand(pim, user, pim.assets.need(id), 'view');
const detail = (call) => describe(call.pim, call.user, viewed(call));

function update({ pim, user }, id, { key, parentId, metadata }, combine) {
  const asset = demand(pim, user, pim.assets.need(id), 'publish');
  commit(pim, user, asset, { key, parentId, metadata: metadata ? combine(pim, asset, metadata) : asset.metadata });
}

function fileOf(call, type) {
  const asset = viewed(call);
  if (type ? asset.type !== type : asset.type === 'folder') throw apiError(400, `The asset is a ${asset.type}`);
  return asset;
}

const original = async (asset) => new Answer(200, await bytesOf(asset), { 'content-type': asset.mimeType });

async function thumbnail(call, format, size) {
  const picture = sharp(await bytesOf(fileOf(call, 'image'))).resize({ ...size, withoutEnlargement: true });
  return new Answer(200, await picture.toFormat(format).toBuffer(), { 'content-type': `image/${format}` });
}

function customThumbnail(call) {
  const { mimeType, resizeMode, contain, cover } = call.query;
  const [width, height] = [call.query.width, call.query.height].map((size) => Number(size) || undefined);
  const sizes = {
    scaleByWidth: { width },
    scaleByHeight: { height },
    resize: { width, height, fit: 'fill' },
    none: {},
  };
  validate({ mimeType: /^(JPEG|PNG)$/.test(mimeType), resizeMode: resizeMode in sizes });
  const fit = (contain === 'true' && 'inside') || (cover === 'true' && 'cover');
  return thumbnail(call, mimeType.toLowerCase(), fit ? { width, height, fit } : sizes[resizeMode]);
}

async function uploaded({ file }) {
  if (!(file instanceof Blob) || file.size === 0) throw apiError(500, 'The upload holds no file');
  const bytes = Buffer.from(await file.arrayBuffer());
  const { width, height } = await sharp(bytes)
    .metadata()
    .catch(() => ({}));
  return fileFacts(file.name, bytes, { width, height });
}

/** A file whose name is taken gets another, without a word. */
async function add({ pim, user, parentId, body }) {
  const parent = demand(pim, user, pim.assets.need(parentId), 'create');
  if (parent.type !== 'folder') throw apiError(500, 'The parent is not a folder');
  const facts = await uploaded(body);
  const { name, ext } = parse(body.file.name);
  let key = body.file.name;
  for (let copy = 1; pim.assets.child(parentId, key); copy++) key = `${name}_${copy}${ext}`;
  checkPlace(pim.assets, { parentId, key });
  return { id: pim.assets.add({ key, parentId, ...facts, metadata: [], userOwner: user.id }).id };
}

export const assetRoutes = [
  route('GET /assets/{id}', 'assets', detail),
  route('GET /assets/{id}/custom-metadata', 'assets', (call) => ({ items: shownMetadata(viewed(call)) })),
  route('PUT /assets/{id}', 'assets', (call) => {
    validate({ data: isMap(call.body.data) });
    update(call, call.id, call.body.data, replacedMetadata);
    return detail(call);
  }),
  route('PATCH /assets', 'assets', (call) => patch(call, (item) => update(call, item.id, item, mergedMetadata))),
  route('GET /metadata/asset', 'assets', ({ pim, query: { subType } }) => ({
    items: pim.predefinedMetadata.filter(({ targetSubType }) => !subType || [null, subType].includes(targetSubType)),
  })),
  route('GET /assets/{id}/image/stream/preview', 'assets', (call) => thumbnail(call, 'jpeg', { width: 400 })),
  route('GET /assets/{id}/image/stream/custom', 'assets', customThumbnail),
  route('GET /assets/{id}/image/stream', 'assets', (call) => original(fileOf(call, 'image'))),
  route('GET /assets/{id}/download', 'assets', (call) => original(fileOf(call))),
  route('POST /assets/add/{parentId}', 'assets', add),
  route('GET /assets/exists/{parentId}', 'assets', ({ pim, parentId, query: { fileName } }) => {
    validate({ fileName });
    return { exists: Boolean(pim.assets.child(pim.assets.need(parentId).id, fileName)) };
  }),
  route('POST /assets/{id}/replace', 'assets', async (call) => {
    const asset = demand(call.pim, call.user, fileOf(call), 'publish');
    commit(call.pim, call.user, asset, await uploaded(call.body));
    return { data: asset.key };
  }),
];
