import { Skeleton } from '@mantine/core';
import { type ReactNode, Suspense, useEffect, useMemo, useState } from 'react';
import type { BundleWidget } from '../../src/protocol/bundles.ts';
import { ErrorBoundary } from '../ui/error-boundary.tsx';
import { WidgetFallback } from '../widgets/widget-fallback.tsx';
import { componentAt } from './load-component.ts';

const PATIENCE_MILLISECONDS = 5_000;

/** Gives way to the fallback after a while. What comes later still is shown. */
export function Waiting({ widgetType }: { widgetType: string }): ReactNode {
  const [isLate, setLate] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLate(true), PATIENCE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, []);
  return isLate ? <WidgetFallback widgetType={widgetType} /> : <Skeleton height={50} radius="lg" />;
}

export function BundleComponent({ widget, props }: { widget: BundleWidget; props: object }): ReactNode {
  const { widgetType, script, styles } = widget;
  // The store's own objects are frozen, and sorting a list in place is an easy slip.
  const copy = useMemo(() => structuredClone(props), [props]);
  if (!script) return null;
  const Component = componentAt(script, styles);
  return (
    <ErrorBoundary fallback={() => <WidgetFallback widgetType={widgetType} />}>
      <Suspense fallback={<Waiting widgetType={widgetType} />}>
        <Component {...copy} />
      </Suspense>
    </ErrorBoundary>
  );
}
