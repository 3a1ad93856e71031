import { z } from 'zod';
import { fileEntries, placeOf, type Settled } from '../../assets/add-files.ts';
import { MetadataNames, withMetadata } from '../../assets/metadata.ts';
import { requireAbility } from '../../catalog/withheld.ts';
import { Asset, AssetEdit, UploadedAsset } from '../../protocol/assets.ts';
import { Titles } from '../../protocol/elements.ts';
import type { ToolServices } from '../../tools/tool.ts';
import { FileField } from '../bodies.ts';
import { editEntries } from '../elements/edit-entries.ts';
import { applyEdit, detailOf, elementRoutes } from '../elements/element-routes.ts';
import type { Resource } from '../elements/resource.ts';
import { ElementIdParam, type Route, route } from '../route.ts';
import { assetFileRoutes } from './asset-files.ts';

export const ASSETS: Resource = { elementType: 'asset', path: '/assets', item: Asset, present: withMetadata };

const Upload = z.object({
  file: FileField,
  folder: z.string().default('/'),
});

export function assetRoutes(services: ToolServices): Route[] {
  const { list, read, remove } = elementRoutes(services, ASSETS);
  const assets = services.catalog.of('asset');
  const detail = async (id: number, withDeleted = false) =>
    (await detailOf(services, ASSETS, id, withDeleted)) as Asset & { titles: Titles };

  const upload = route({
    method: 'post',
    path: '/assets',
    summary: 'Upload a file. Its name gives its type',
    right: 'write',
    guard: () => requireAbility(assets, 'add-files'),
    body: Upload,
    isUpload: true,
    status: 201,
    answer: UploadedAsset,
    async handle({ body, user }) {
      // Some clients send the whole path that the file had.
      const place = placeOf(body.folder, body.file.name.split(/[/\\]/).at(-1) ?? '');
      const file = await services.files.put(place.key, body.file.stream());
      const settled: Settled[] = [];
      const entries = fileEntries(assets, [{ ...place, file }], settled);
      await applyEdit(services, user, 'asset', { entries, summary: `Upload ${place.key}` });
      const { path, outcome } = settled[0] as Settled;
      const [id = 0] = (await assets.lookUp(null, 'path', [path])).get(path) ?? [];
      return { ...(await detail(id)), outcome };
    },
  });

  const edit = route({
    method: 'patch',
    path: '/assets/{id}',
    summary: 'Edit the metadata of an asset, or rename or move it',
    right: 'write',
    params: ElementIdParam,
    body: AssetEdit,
    answer: Asset.extend({ titles: Titles }),
    async handle({ params, body, user }) {
      const names = await MetadataNames.read(assets);
      const data = { ...body.data, ...names.valuesOf(body.metadata) };
      const entries = editEntries(assets, params.id, { data, expected: body.expected });
      await applyEdit(services, user, 'asset', { entries, schema: names.schema });
      return detail(params.id, data.deleted === true);
    },
  });

  return [list, read, upload, edit, remove, ...assetFileRoutes(services)];
}
