import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { refuse } from '../../common/errors.ts';
import { unusedName } from '../../study/groups/add.ts';
import { replaceById, type Profile } from '../../workspace/document.ts';
import { readProfileFile, writeProfileFile } from '../../workspace/profile-file.ts';
import { nameSchema } from '../../workspace/schemas.ts';
import { defineMethod, noInput, pickedPath, type CallContext } from '../method.ts';
import { mismatchesOf } from '../mismatches.ts';
import type { Session } from '../session.ts';

function profileOf(session: Session, id = session.project.profileId): Profile {
  return (
    session.workspace.document.profiles.find((profile) => profile.id === id) ??
    refuse('No profile is in use. Save one first.')
  );
}

/** Makes the profile the active project's, and tells what in it does not fit the data. */
function apply(
  { session, annotations }: CallContext,
  profile: Profile,
  label: string,
): { mismatches: string[] } {
  const { projects, profiles } = session.workspace.document;
  const { id: profileId, configuration } = profile;
  session.workspace.change(
    {
      profiles: profiles.includes(profile) ? profiles : [...profiles, profile],
      projects: replaceById(projects, session.project.id, { profileId, configuration }),
    },
    { label },
  );
  return { mismatches: mismatchesOf(configuration, session.study, annotations.library()) };
}

export const PROFILE_METHODS = {
  'profile.saveAs': defineMethod({
    input: z.object({ name: nameSchema }),
    entitlement: null,
    handle({ name }, context) {
      const { session } = context;
      if (session.workspace.document.profiles.some((profile) => profile.name === name)) {
        refuse(
          `Another profile is called “${name}”. Choose another name, or use that profile and press UPDATE.`,
        );
      }
      apply(
        context,
        { id: randomUUID(), name, configuration: session.project.configuration },
        'save profile',
      );
    },
  }),

  'profile.update': defineMethod({
    input: noInput,
    entitlement: null,
    handle(_, { session }) {
      const { configuration } = session.project;
      const profiles = replaceById(session.workspace.document.profiles, profileOf(session).id, {
        configuration,
      });
      session.workspace.change({ profiles }, { label: 'update profile' });
    },
  }),

  /** Applying the profile in use reverts to it. */
  'profile.apply': defineMethod({
    input: z.object({ id: z.string() }),
    entitlement: null,
    handle: ({ id }, context) =>
      apply(
        context,
        profileOf(context.session, id),
        id === context.session.project.profileId ? 'revert to profile' : 'use profile',
      ),
  }),

  'profile.delete': defineMethod({
    input: noInput,
    entitlement: null,
    handle(_, { session }) {
      const { id } = profileOf(session);
      const { projects, profiles } = session.workspace.document;
      session.workspace.change(
        {
          profiles: profiles.filter((profile) => profile.id !== id),
          projects: projects.map((project) =>
            project.profileId === id ? { ...project, profileId: null } : project,
          ),
        },
        { label: 'delete profile' },
      );
    },
  }),

  'profile.export': defineMethod({
    input: z.object({ file: pickedPath }),
    entitlement: null,
    handle: ({ file }, { session }) => writeProfileFile(file, profileOf(session)),
  }),

  'profile.import': defineMethod({
    input: z.object({ file: pickedPath }),
    entitlement: null,
    async handle({ file }, context) {
      const { name, configuration } = await readProfileFile(file);
      const profile = {
        id: randomUUID(),
        name: unusedName(name, context.session.workspace.document.profiles),
        configuration,
      };
      return apply(context, profile, 'import profile');
    },
  }),
};
