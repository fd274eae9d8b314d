import { mergeThemeOverrides } from '@mantine/core';
import { THEME } from '../../ui/theme.ts';

const COMPACT = [
  'Autocomplete',
  'Button',
  'Checkbox',
  'ColorInput',
  'MultiSelect',
  'NativeSelect',
  'SegmentedControl',
  'Select',
  'Textarea',
  'TextInput',
];

/** The shared look, at the density of an instrument. */
export const APP_THEME = mergeThemeOverrides(THEME, {
  fontSizes: { xs: '0.78rem', sm: '0.84rem' },
  components: {
    ...Object.fromEntries(COMPACT.map((name) => [name, { defaultProps: { size: 'xs' } }])),
    Modal: {
      defaultProps: {
        closeButtonProps: { 'aria-label': 'Close' },
        transitionProps: { duration: 0 },
        overlayProps: { backgroundOpacity: 0.45 },
      },
      styles: {
        title: { fontWeight: 600, fontSize: '1rem', overflowWrap: 'anywhere' },
        content: { border: '1px solid var(--stars-border)' },
      },
    },
    Menu: {
      defaultProps: { shadow: 'md', withInitialFocusPlaceholder: false, transitionProps: { duration: 0 } },
    },
    Popover: { defaultProps: { shadow: 'md', transitionProps: { duration: 0 } } },
    Tooltip: {
      defaultProps: {
        openDelay: 400,
        multiline: true,
        maw: 320,
        fz: 'xs',
        events: { hover: true, focus: true, touch: false },
      },
    },
    Notification: { defaultProps: { closeButtonProps: { 'aria-label': 'Dismiss' } } },
  },
});
