#pragma once

#include "core/locks/inspect/Lock.h"

#include <QDialog>

namespace lockscope {

class Deployment;

/// Prompts for the lock whose waiters to wake. The key and the library of a deleted lock cannot be read from Redis.
class WakeDialog : public QDialog {
    Q_OBJECT

public:
    WakeDialog(const Deployment& deployment, const LockId& initialId, const QByteArray& format, QWidget* parent);

signals:
    void lockSelected(const lockscope::LockId& id, const QByteArray& format);
};

} // namespace lockscope
