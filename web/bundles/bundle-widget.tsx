import { type ReactNode, useMemo } from 'react';
import type { AnyWidget } from '../../src/protocol/widgets.ts';
import { WidgetFallback } from '../widgets/widget-fallback.tsx';
import { BundleComponent, Waiting } from './bundle-component.tsx';
import { PlainWidget } from './plain-widget.tsx';
import { useBundleWidget } from './use-bundle-widget.ts';

/** A widget of any type that is not Steward's own. */
export function BundleWidget({ widgetType, data }: AnyWidget): ReactNode {
  const { widget, isGone } = useBundleWidget(widgetType);
  const props = useMemo(() => ({ data }), [data]);
  if (isGone) return <WidgetFallback widgetType={widgetType} />;
  if (!widget) return <Waiting widgetType={widgetType} />;
  if (!widget.script) return <PlainWidget widgetType={widgetType} data={data} />;
  return <BundleComponent widget={widget} props={props} />;
}
