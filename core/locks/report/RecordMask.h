#pragma once

#include "core/locks/formats/Secrets.h"
#include "core/locks/inspect/LockRecord.h"

namespace lockscope {

/// Creates a mask for the session ids in the key of `record`, and in the other keys of its trace findings.
inline SecretMask createSecretMask(const LockRecord& record)
{
    SecretMask mask(record.getState().format, record.lock.id.key);
    for (const LockRecord* recordVersion : {&record, record.lastUnhealthyRecord.get()}) {
        if (!recordVersion || !recordVersion->lock.participants)
            continue;
        for (const TraceFinding& finding : recordVersion->lock.participants->findings) {
            for (const TraceFinding::Step& step : finding.steps) {
                mask.addKey({}, step.key);
                mask.addKey({}, step.heldKey);
            }
        }
    }
    return mask;
}

} // namespace lockscope
