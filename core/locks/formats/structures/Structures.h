#pragma once

#include "core/locks/formats/Format.h"

/// The functions with which each file of this directory adds its formats to the FormatRegistry.
namespace lockscope {

void addRedissonLocks(FormatList& formats);
void addRedissonReadWriteLock(FormatList& formats);
void addRedissonGroupLock(FormatList& formats);
void addRedissonSemaphore(FormatList& formats);
void addRedissonCounters(FormatList& formats);
void addSymfonyLock(FormatList& formats);
void addNodeSemaphore(FormatList& formats);
void addDistributedLockSets(FormatList& formats);

} // namespace lockscope
