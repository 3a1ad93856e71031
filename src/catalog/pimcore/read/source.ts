import type { Folder } from '../../../protocol/classes.ts';
import type { AnyElementType, ElementType } from '../../../protocol/elements.ts';
import { TAG_CLASS, TARGET_GROUP_CLASS, TEMPLATE_CLASS } from '../../built-in/fixed-classes.ts';
import type { CatalogSettings } from '../../catalog.ts';
import type { StudioClient } from '../client.ts';
import { keepLatest } from '../keep-latest.ts';
import { assetClasses } from '../schema/asset-class.ts';
import { documentClasses } from '../schema/document-classes.ts';
import { objectClasses } from '../schema/object-classes.ts';
import { serverSettings } from '../schema/server-settings.ts';
import type { ServerSettings, StoredClass } from '../schema/stored-class.ts';
import { Memo } from './memo.ts';
import { Retagged } from './retagged.ts';

const SCHEMA_SECONDS = 120;
const COUNT_SECONDS = 60;
/** More than the objects of one slice. */
const MOST_DOUBTED = 100;
const FIXED = { tag: TAG_CLASS, 'target-group': TARGET_GROUP_CLASS, template: TEMPLATE_CLASS };

/** How each type is spelled in a route. */
export const IN_ROUTES: Record<ElementType, string> = { object: 'data-object', asset: 'asset', document: 'document' };

/** The index may not have a new object yet. The grid may not mark what an heir inherits. */
export interface Doubt {
  stored: StoredClass;
  is: 'new' | 'heir';
}

/** All that is remembered between requests. Each part has a greatest size. */
export class Memory {
  readonly settings = new Memo<ServerSettings>(SCHEMA_SECONDS, 1);
  readonly classes = new Memo<StoredClass[]>(SCHEMA_SECONDS, 3);
  readonly counts = new Memo<number>(COUNT_SECONDS, 10_000);
  readonly folders = new Memo<Folder[]>(COUNT_SECONDS, 20);
  /** The ids of a search that Steward ordered itself, for its later pages. */
  readonly orders = new Memo<number[]>(COUNT_SECONDS, 4);
  /** What lists leave out, by route and time of change. */
  readonly opened = new Memo<Record<string, unknown>>(10 * COUNT_SECONDS, 5_000);
  /** What this server was found to understand. */
  readonly features = new Memo<boolean>(10 * COUNT_SECONDS, 20);
  readonly retagged = new Retagged();
  /** The latest objects on which the grid is not to be trusted. */
  readonly doubted = new Map<number, Doubt>();

  doubt(id: number, doubt: Doubt): void {
    keepLatest(this.doubted, id, doubt, MOST_DOUBTED);
  }

  wrote(): void {
    for (const memo of [this.counts, this.folders, this.orders, this.opened]) memo.clear();
  }
}

/** One Pimcore, and the type of element that is read from it. */
export interface Source<Type extends AnyElementType = ElementType> extends CatalogSettings {
  readonly client: StudioClient;
  readonly memory: Memory;
  readonly elementType: Type;
}

export function storedClasses(source: Source<AnyElementType>): Promise<StoredClass[]> {
  const { client, memory, languages, elementType } = source;
  if (elementType !== 'object' && elementType !== 'asset' && elementType !== 'document') {
    return Promise.resolve([{ id: elementType, definition: FIXED[elementType], slots: new Map() }]);
  }
  return memory.classes.get(elementType, async () => {
    const settings = await memory.settings.get('', () => serverSettings(client, languages));
    if (elementType === 'document') return documentClasses(settings);
    return elementType === 'object' ? objectClasses(client, settings) : assetClasses(client, settings, languages);
  });
}

export function elementRoute(elementType: ElementType, id: number): string {
  return `/${IN_ROUTES[elementType]}s/${id}`;
}
