import type { BundleWidget } from '../../src/protocol/bundles.ts';
import { useBundleWidgetsQuery } from '../api/bundles.ts';

/** `isGone` says that no bundle has this type. With neither, it is not known yet. */
export function useBundleWidget(widgetType: string | undefined): { widget: BundleWidget | undefined; isGone: boolean } {
  const { data } = useBundleWidgetsQuery(undefined, { skip: !widgetType });
  const widget = data?.items.find((item) => item.widgetType === widgetType);
  return { widget, isGone: Boolean(widgetType) && data !== undefined && !widget };
}
