#include "core/script/testcase/ScriptTestCase.h"

namespace lockscope {

QStringList TestCaseRun::findMismatches(const QString& subject) const
{
    for (qsizetype i = 0; i < setupReplies.size(); ++i) {
        if (setupReplies[i].isError())
            return {describeMismatch(formatPromptCommand(testCase.setupCommands[i]).left(80), setupReplies[i],
                                     QJsonValue::Undefined)};
    }
    QStringList messages{describeMismatch(subject, reply, testCase.expectedReply)};
    for (qsizetype i = 0; i < testCase.assertions.size(); ++i)
        messages.append(describeMismatch(formatPromptCommand(testCase.assertions[i].command), assertionReplies.value(i),
                                         testCase.assertions[i].expected));
    messages.removeAll(QString());
    return messages;
}

} // namespace lockscope
