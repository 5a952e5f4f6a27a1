// The flags that several verbs take.
#pragma once

#include "flags.hpp"
#include "verbs.hpp"

namespace rondo::cli {

/// Nothing in an exported game, which knows where it is.
void addGame(Flags& flags, Arguments& arguments);
/// --ticks, --seed, --scene, --keep-going and the machine's.
void addPlayFlags(Flags& flags, Arguments& arguments, const char* ticksHelp);
/// --threads and --backend.
void addMachineFlags(Flags& flags, Arguments& arguments);
void addBackendFlag(Flags& flags, Arguments& arguments);
void addSeedFlag(Flags& flags, Arguments& arguments);
void addPlayersFlag(Flags& flags, Arguments& arguments);
/// --inputs, --random-input and --saves.
void addInputFlags(Flags& flags, Arguments& arguments);
void addSavesFlag(Flags& flags, Arguments& arguments);
void addResumeFlag(Flags& flags, Arguments& arguments);
/// --resume and --save-to.
void addSavedGameFlags(Flags& flags, Arguments& arguments);
void addRecordFlag(Flags& flags, Arguments& arguments);
void addVerifyFlag(Flags& flags, Arguments& arguments);
/// --width, --height and --quality.
void addPictureFlags(Flags& flags, Arguments& arguments);
void addJsonFlag(Flags& flags, Arguments& arguments);

} // namespace rondo::cli
