import { Button, Code, Text } from '@mantine/core';
import { IconBrandApple, IconBrandWindows, IconDownload, IconTerminal2 } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { KeyValidation, type Validation } from '../account-panel/KeyValidation.tsx';
import { leaveFor } from '../account/checkout.ts';
import { Card } from '../common/Card.tsx';
import { computerName, day } from '../common/format.ts';
import { IconTile } from '../common/IconTile.tsx';
import { useAction, usePortalQuery } from '../common/portal.tsx';
import { Row, Rows } from '../common/Rows.tsx';
import { Empty, Fetched, Notice } from '../common/states.tsx';
import { SystemRequirements } from '../resources/SystemRequirements.tsx';

const ICONS = { windows: IconBrandWindows, mac: IconBrandApple, linux: IconTerminal2 };

export function Downloads(): ReactNode {
  const releases = usePortalQuery('GET /api/device/sdkliks', {});
  const [valid, setValid] = useState<Validation | null>(null);
  const [tooEarly, setTooEarly] = useState(false);
  // Links last an hour, and this page may have been open for longer: each download gets a new one.
  const download = useAction(
    async (portal, { licence_key, computer }: { licence_key: string; computer: string }) => {
      const { data } = await portal('POST /api/licences/validate', { licence_key });
      const release = data.find((offered) => computerName(offered) === computer);
      if (!release) throw new Error('That release has been withdrawn.');
      leaveFor(release.sdk_link);
    },
  );
  return (
    <Card title="Download Software" description="Validate your license key to unlock the installers.">
      <KeyValidation onChange={setValid} />
      <Notice>{tooEarly && !valid ? 'Please validate your license key first.' : download.problem}</Notice>
      <Fetched query={releases}>
        {({ data }) =>
          data.length === 0 ? (
            <Empty title="No installer has been published yet" />
          ) : (
            <Rows label="Installers">
              {data.map(({ sdk_id, sdk_os, arch, version, file_name, published_at, sha256, notes }) => (
                <Row
                  key={sdk_id}
                  icon={<IconTile icon={ICONS[sdk_os]} size={34} />}
                  title={`${computerName({ sdk_os, arch })} · ${version} · ${day(published_at)}`}
                  detail={
                    <>
                      {file_name}
                      {valid && notes && (
                        <Text component="span" inherit display="block">
                          {notes}
                        </Text>
                      )}
                      {valid && sha256 && (
                        <Code display="block" mt={4} fz={11}>
                          SHA-256 {sha256}
                        </Code>
                      )}
                    </>
                  }
                >
                  {/* Not `disabled`: a press explains what is missing. */}
                  <Button
                    size="xs"
                    aria-label={`Download for ${computerName({ sdk_os, arch })}`}
                    aria-disabled={!valid}
                    data-disabled={!valid || undefined}
                    leftSection={<IconDownload size={14} />}
                    onClick={() => {
                      setTooEarly(!valid);
                      if (valid)
                        download.run({
                          licence_key: valid.licence.licence_key,
                          computer: computerName({ sdk_os, arch }),
                        });
                    }}
                  >
                    Download
                  </Button>
                </Row>
              ))}
            </Rows>
          )
        }
      </Fetched>
      <SystemRequirements mr="auto" />
    </Card>
  );
}
