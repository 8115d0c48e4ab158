#pragma once

#include "ui/common/Banner.h"

#include <functional>

namespace lockscope {

/// A banner whose buttons are replaced with each message.
class ActionBanner : public Banner {
    Q_OBJECT

public:
    struct Action {
        const char* name;
        QString text;
        std::function<void()> handler;
    };

    using Banner::Banner;

    void showWithActions(Tone tone, const QString& headline, const QString& explanation,
                         const QList<Action>& buttonActions = {});

private:
    QList<QWidget*> m_buttons;
};

} // namespace lockscope
