import { NativeSelect, SegmentedControl, Text } from '@mantine/core';
import { IconPhotoPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { ClassSummary } from '../../src/protocol/classes.ts';
import { count } from '../../src/protocol/text.ts';
import { useCan } from '../access/rights.tsx';
import { useElementsQuery } from '../api/catalogue.ts';
import styles from '../catalogue/catalogue.module.css';
import { ColumnChooser } from '../catalogue/column-chooser.tsx';
import { writeFilter } from '../catalogue/conditions.ts';
import { NoMatches, SearchFailure } from '../catalogue/search-states.tsx';
import { SearchToolbar } from '../catalogue/search-toolbar.tsx';
import type { CatalogueView } from '../catalogue/use-catalogue-view.ts';
import { everyField } from '../fields/labelled-field.ts';
import { useClasses } from '../fields/use-classes.ts';
import { useWithheld } from '../source/use-abilities.ts';
import { ExportMenu } from '../table/export-menu.tsx';
import { GridSkeleton } from '../table/grid.tsx';
import { ObjectTable } from '../table/object-table.tsx';
import { Pager } from '../table/pager.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { AssetGallery, GallerySkeleton } from './asset-gallery.tsx';
import { PAGE_SIZE } from './gallery-cell.tsx';

const USUAL_COLUMNS = ['folder', 'title', 'copyright', 'fileSize', 'modificationDate'];
const ORDERS = [
  { value: 'key', label: 'By name' },
  { value: '-creationDate', label: 'Newest first' },
  { value: '-fileSize', label: 'Largest first' },
];
const LAYOUTS = [
  { value: 'gallery', label: 'Gallery' },
  { value: 'list', label: 'List' },
];

function NoAssets({ folder }: { folder: string }): ReactNode {
  const withheld = useWithheld('add-files');
  return (
    <EmptyState
      icon={<IconPhotoPlus />}
      title={folder ? 'This folder is empty' : 'No assets yet'}
      description={useCan('write') && (withheld ?? 'Drop photos, documents or a whole folder here, or choose Upload.')}
    />
  );
}

export function AssetBrowser({ definition, view }: { definition: ClassSummary; view: CatalogueView }): ReactNode {
  const { folder, page, columns = USUAL_COLUMNS, change } = view;
  const fields = everyField(definition, useClasses().languages).filter(({ path }) => path !== 'published');
  const isList = view.layout === 'list';
  const sort = (isList ? view.sort : ORDERS.find(({ value }) => value === view.sort)?.value) || 'key';
  const filter = writeFilter(view.where, view.filter);
  const query = { elementType: 'asset', folder, filter, query: view.search.trim(), sort, limit: PAGE_SIZE } as const;
  const { data, currentData, error, refetch } = useElementsQuery({
    ...query,
    offset: isList ? (page - 1) * PAGE_SIZE : 0,
  });

  function body(): ReactNode {
    if (error) return <SearchFailure view={view} plural="assets" error={error} onRetry={refetch} />;
    if (!data) return isList ? <GridSkeleton rows={12} /> : <GallerySkeleton />;
    if (!data.total)
      return filter || query.query ? <NoMatches view={view} plural="assets" /> : <NoAssets folder={folder} />;
    if (!isList) return <AssetGallery query={query} total={data.total} isStale={!currentData} />;
    return (
      <ObjectTable
        label="Assets"
        list={data}
        className={definition.name}
        fields={columns}
        sort={sort}
        onSort={(next) => change({ sort: next })}
        isStale={!currentData}
        page={page}
        empty={null}
      />
    );
  }

  return (
    <div className={styles.main}>
      <SearchToolbar
        definition={definition}
        fields={fields}
        view={view}
        error={error}
        example="alt.de = EMPTY AND width >= 1200"
      >
        {isList ? (
          <ColumnChooser
            fields={fields}
            title="key"
            shown={columns}
            onChange={(paths) => change({ columns: paths, page })}
          />
        ) : (
          <NativeSelect
            size="xs"
            aria-label="Order"
            data={ORDERS}
            value={sort}
            onChange={({ currentTarget }) => change({ sort: currentTarget.value })}
          />
        )}
      </SearchToolbar>
      {body()}
      <div className={styles.footer}>
        <SegmentedControl
          size="xs"
          aria-label="Layout"
          data={LAYOUTS}
          value={isList ? 'list' : 'gallery'}
          onChange={(layout) => change({ layout: layout === 'list' ? layout : '' })}
        />
        <ExportMenu isCompact query={query} shown={isList ? columns : undefined} disabled={!!error || !data?.total} />
        {data && !error && isList && (
          <Pager
            page={page}
            size={PAGE_SIZE}
            total={data.total}
            isStale={!currentData}
            onPage={(next) => change({ page: next })}
          />
        )}
        {data && !error && !isList && (
          <Text role="status" size="xs" c="dimmed" ml="auto" my="auto">
            {count(data.total, 'asset')}
          </Text>
        )}
      </div>
    </div>
  );
}
