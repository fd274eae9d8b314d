import { Menu } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { desktop } from '../bridge/call.ts';
import { attempt } from '../common/notify.ts';
import type { Spreadsheet } from './use-spreadsheet.ts';

interface Props {
  at: { left: number; top: number };
  /** Absent over a heading that is no cell. */
  spreadsheet?: Spreadsheet;
  children: ReactNode;
  onClose(): void;
}

/** The menu of a right click. */
export function CellMenu({ at, spreadsheet, children, onClose }: Props): ReactElement {
  return createPortal(
    <Menu
      opened
      onClose={onClose}
      position="bottom-start"
      offset={2}
      returnFocus={false}
      withInitialFocusPlaceholder
    >
      <Menu.Target>
        <button tabIndex={-1} aria-label="Cell actions" className="menu-anchor" style={at} />
      </Menu.Target>
      <Menu.Dropdown>
        {spreadsheet && (
          <>
            <Menu.Item onClick={spreadsheet.cut}>Cut</Menu.Item>
            <Menu.Item onClick={spreadsheet.copy}>Copy</Menu.Item>
            <Menu.Item onClick={() => attempt(desktop('paste', {}))}>Paste</Menu.Item>
            <Menu.Item onClick={spreadsheet.clear}>Clear</Menu.Item>
            {children && <Menu.Divider />}
          </>
        )}
        {children}
      </Menu.Dropdown>
    </Menu>,
    document.body,
  );
}
