// A non-owning reference to a callable, so that a function with a callback need not be a template.
#pragma once

#include <concepts>
#include <type_traits>
#include <utility>

namespace conceptlearn::detail {

template <class Signature>
class function_ref;

/// The callable must outlive it.
template <class Result, class... Args>
class function_ref<Result(Args...)> {
 public:
  template <class Callable>
    requires(!std::same_as<std::remove_cvref_t<Callable>, function_ref> &&
             std::is_invocable_r_v<Result, Callable&, Args...>)
  function_ref(Callable&& callable)  // NOLINT(bugprone-forwarding-reference-overload)
      : callable_(&callable), invoke_([](const void* erased, Args... args) -> Result {
          using pointer = std::remove_reference_t<Callable>*;
          return (*static_cast<pointer>(const_cast<void*>(erased)))(std::forward<Args>(args)...);
        }) {}

  Result operator()(Args... args) const { return invoke_(callable_, std::forward<Args>(args)...); }

 private:
  const void* callable_;
  Result (*invoke_)(const void*, Args...);
};

}  // namespace conceptlearn::detail
